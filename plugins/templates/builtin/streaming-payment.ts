import { MONEY, MONEY_TALK, PAY, PERIOD } from '../vocabulary.js';
import { builtinTemplate } from './builtin-template.js';

const GRADUALLY =
  'gradually|=continuously|=continually|linearly|steadily|slowly|progressively|' +
  'incrementally|over-time|bit-by-bit|little-by-little|little-at-a-time|bit-at-a-time|' +
  'day-by-day|week-by-week|month-by-month|bit-more|little-more|as-it-passes|as-time-passes|' +
  'as-time-goes|in-real-time|constant-rate|steady-rate|fixed-rate';
const ACCRUE =
  'accrue|accumulate|build-up|tick-up|so-far|become-available|dole-out|flow|trickle|' +
  'the-longer|draw-down|go-by|elapse|pro-rated|prorated|with-time|every-moment|all-the-time';

export const streamingPayment = builtinTemplate({
  name: 'streaming_payment',
  description: 'Vests a payment evenly over a number of ledgers, to be claimed as it does.',
  runtime: 'money',
  keywords: [
    'vest|unvested|payroll|salary|sablier|superfluid',
    `stream|drip|trickle|drip-feed ... ${MONEY}|pay|wages`,
    `${MONEY}|pay|wages ... stream|drip|trickle|flow`,
    `${PAY} ... ${GRADUALLY}`,
    `gradual|=continuous|linear|steady ... ${PAY}|${MONEY}`,
    `pay|earn|balance|${MONEY} ... per|every|each|by-the second|minute|moment|hour|ledger|` +
      'block',
    `${PAY}|spread ... over|across # ${PERIOD}|ledger`,
    'release|unlock schedule',
  ],
  hints: [
    '=streamed|=streaming|a-stream|drip',
    'wage|stipend|allowance|pension|annuity|scholarship|paycheck|payday|alimony|severance|' +
      'equity|retainer',
    'accrue',
    'gradually|=continuously|linear',
    'claim',
    'grant|allocation',
    'employee|contractor|worker|contributor|advisor',
    'unlock',
    'cliff|lockup',
    'over time',
    'instalment|installment|tranche',
    'lump|all-at-once',
    `${GRADUALLY}|${ACCRUE} & ${MONEY_TALK}|token|balance|wage`,
    `over|across|through|throughout|during ... ${PERIOD}|lease|project|job|ledger & spread|` +
      `=evenly|smoothly|uniformly|portion|dole-out|release|unlock & ${MONEY_TALK}|token|grant|` +
      'scholarship|allowance',
  ],
  stateModel:
    'Numbered streams with what each has paid, a balance for each user and stream, and a payout queue.',
  determinismNotes: [
    'Vesting follows ctx.lclSeqNo, never a wall clock.',
    'What has vested is worked out from the total each time, in BigInt, so rounding never adds up.',
  ],
});
