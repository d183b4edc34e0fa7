import { MONEY, MONEY_TALK, PERIOD, PERIODIC } from '../vocabulary.js';
import { builtinTemplate } from './builtin-template.js';

const SERVICE =
  'access|account|app|newspaper|use|read|watch|listen|content|article|episode|lesson|' +
  'course|service|software|tool|seat|library|archive|podcast|channel|feature|member|' +
  'customer|reader|listener|viewer|fan|supporter|patron|client';
const LAPSE =
  'renew|auto-renew|lapse|top-up|run-out|miss-a-payment|stay-active|go-inactive|' +
  'fall-behind|cut-off|paid-up|good-standing|stop-paying|keep-paying|lose-access';

export const subscription = builtinTemplate({
  name: 'subscription',
  description: 'Sells access by the period, paid from a balance and metered in ledgers.',
  runtime: 'money',
  keywords: [
    'subscription|subscribe|subscriber|paywall|saas|patreon|substack|onlyfans',
    'like netflix|spotify',
    'netflix|spotify style|like|clone|for',
    `${PERIODIC} ... fee|plan|pass|membership|=dues|billing|charge|access`,
    `recurring ${MONEY}`,
    `customer|reader|listener|viewer|fan|member|user|supporter pay ${PERIODIC}`,
    `pay|charge|bill ... ${PERIODIC} ... access|use|read|watch|listen`,
    `charge|bill|fee ... ${PERIOD}|${PERIODIC}`,
    `access|membership|service ... a|per|each|every ${PERIOD}`,
    `pay|buy|sell ... ${PERIOD} ... access|membership|use`,
    '=paid|premium membership|plan|tier',
    'season|day pass|ticket',
    `cost|price|# ... xah|xrp|evr|drops|dollar|euro a|per|each|every ${PERIOD} & ${SERVICE}|` +
      'cost|price',
  ],
  hints: [
    LAPSE,
    PERIODIC,
    'ongoing|=regular|=regularly|rolling|repeating|standing-order|direct-debit',
    'extend|prolong|valid-for|good-for|=lasts',
    `a|per|each|every|by-the|another ${PERIOD}`,
    'premium|tier|plan',
    '=billing|=dues|prepaid|prepay',
    'membership',
    'expire|expiry|time-limited|limited-time',
    'newsletter|magazine|gym',
    'licence|license|rent-out',
    'trial',
    `${SERVICE} & a|per|each|every|by-the|another ${PERIOD} & ${MONEY_TALK}|chip-in`,
    `${SERVICE} & ${PERIODIC} & ${MONEY_TALK}|chip-in`,
    `${SERVICE} & ${LAPSE}`,
    `buy|pay|cost|fee ... # ${PERIOD}|ledger|hour`,
    'ongoing|=regular|rolling|repeating & billing|charge|contribution|fee|payment',
    `access|use|member & pay|buy|fee & as-long-as|while|until|time|${PERIOD}`,
  ],
  stateModel:
    "Each subscriber's expiry ledger, a balance for each user, the revenue, and a payout queue.",
  determinismNotes: [
    'Periods are counted in ledgers (ctx.lclSeqNo), never by a wall clock.',
    'A read request has no ledger number, so the contract saves the last one.',
  ],
});
