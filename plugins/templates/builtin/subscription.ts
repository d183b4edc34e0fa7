import { builtinTemplate } from './builtin-template.js';

export const subscription = builtinTemplate({
  name: 'subscription',
  description: 'Sells access by the period, paid from a balance and metered in ledgers.',
  runtime: 'money',
  keywords: [
    'subscription',
    'subscribe',
    'subscriber',
    'recurring payment|billing|fee|charge',
    'monthly|weekly|yearly|annual fee|plan|pass|membership|dues|billing',
    'pay|charge|bill ... monthly|weekly|yearly|annually ... access|use|read|watch',
    'charge|bill ... month|week|year|period',
    'paid|premium membership|plan|tier',
    'season pass',
    'paywall',
    'saas',
  ],
  hints: [
    'renew',
    'renewal',
    'recurring',
    'monthly',
    'premium',
    'billing',
    'membership',
    'expire',
    'plan',
    'newsletter',
    'licence',
    'license',
    'dues',
  ],
  stateModel:
    "Each subscriber's expiry ledger, a balance for each user, the revenue, and a payout queue.",
  determinismNotes: [
    'Periods are counted in ledgers (ctx.lclSeqNo), never by a wall clock.',
    'A read request has no ledger number, so the contract saves the last one.',
  ],
});
