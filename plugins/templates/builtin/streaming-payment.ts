import { builtinTemplate } from './builtin-template.js';

export const streamingPayment = builtinTemplate({
  name: 'streaming_payment',
  description: 'Vests a payment evenly over a number of ledgers, to be claimed as it does.',
  runtime: 'money',
  keywords: [
    'vest',
    'vesting',
    'payroll',
    'salary',
    'stream ... payment|money|pay|wages|funds|xah',
    'payment|money|pay|wages|funds stream',
    'pay|paid|unlock|release ... gradually|continuously|linearly',
    'gradually|continuously|linearly ... pay|paid|unlock|release',
    'pay|paid|earn ... per|every|each|by-the second|minute|ledger',
    'pay|paid|unlock|release ... over time',
  ],
  hints: [
    'stream',
    'wage',
    'accrue',
    'gradually',
    'drip',
    'claim',
    'grant',
    'stipend',
    'allowance',
    'employee',
    'unlock',
    'cliff',
    'over time',
  ],
  stateModel:
    'Numbered streams with what each has paid, a balance for each user and stream, and a payout queue.',
  determinismNotes: [
    'Vesting follows ctx.lclSeqNo, never a wall clock.',
    'What has vested is worked out from the total each time, in BigInt, so rounding never adds up.',
  ],
});
