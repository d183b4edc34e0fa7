import { MONEY, PAY, PERIOD } from '../vocabulary.js';
import { builtinTemplate } from './builtin-template.js';

export const streamingPayment = builtinTemplate({
  name: 'streaming_payment',
  description: 'Vests a payment evenly over a number of ledgers, to be claimed as it does.',
  runtime: 'money',
  keywords: [
    'vest|payroll|salary|sablier|superfluid',
    `stream|drip|trickle ... ${MONEY}|pay|wages`,
    `${MONEY}|pay|wages ... stream|drip|trickle`,
    `${PAY} ... gradually|continuously|linearly|steadily|slowly|over-time|bit-by-bit|little-by-little`,
    `gradual|continuous|linear|steady ... ${PAY}|${MONEY}`,
    'pay|paid|earn ... per|every|each|by-the second|minute|hour|ledger',
    `${PAY} ... over # ${PERIOD}|ledger`,
    'release|unlock schedule',
  ],
  hints: [
    'stream|drip',
    'wage|stipend|allowance|pension|annuity',
    'accrue',
    'gradually|continuously|linear',
    'claim',
    'grant|allocation',
    'employee|contractor|worker|contributor',
    'unlock',
    'cliff|lockup',
    'over time',
    'instalment|installment',
  ],
  stateModel:
    'Numbered streams with what each has paid, a balance for each user and stream, and a payout queue.',
  determinismNotes: [
    'Vesting follows ctx.lclSeqNo, never a wall clock.',
    'What has vested is worked out from the total each time, in BigInt, so rounding never adds up.',
  ],
});
