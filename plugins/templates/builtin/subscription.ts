import { MONEY, PERIOD, PERIODIC } from '../vocabulary.js';
import { builtinTemplate } from './builtin-template.js';

export const subscription = builtinTemplate({
  name: 'subscription',
  description: 'Sells access by the period, paid from a balance and metered in ledgers.',
  runtime: 'money',
  keywords: [
    'subscription|subscribe|subscriber|paywall|saas|patreon|substack',
    `${PERIODIC} ... fee|plan|pass|membership|dues|billing|charge|access`,
    `recurring ${MONEY}`,
    `pay|paid|charge|bill ... ${PERIODIC} ... access|use|read|watch|listen`,
    `charge|bill|fee ... ${PERIOD}|${PERIODIC}`,
    `access|membership|service ... a|per|each|every ${PERIOD}`,
    `pay|paid|buy|sell ... ${PERIOD} ... access|membership|use`,
    'paid|premium membership|plan|tier',
    'season|day pass',
  ],
  hints: [
    'renew|lapse|top-up',
    `${PERIODIC}`,
    `a|per|each|every ${PERIOD}`,
    'premium|tier|plan',
    'billing|dues|prepaid|prepay',
    'membership',
    'expire|expiry',
    'newsletter|magazine|gym',
    'licence|license',
    'trial',
  ],
  stateModel:
    "Each subscriber's expiry ledger, a balance for each user, the revenue, and a payout queue.",
  determinismNotes: [
    'Periods are counted in ledgers (ctx.lclSeqNo), never by a wall clock.',
    'A read request has no ledger number, so the contract saves the last one.',
  ],
});
