import { MONEY, MONEY_TALK, PAY } from '../vocabulary.js';
import { builtinTemplate } from './builtin-template.js';

const HOLD =
  'hold|lock|keep|park|freeze|reserve|earmark|withhold|retain|safeguard|set-aside|' +
  'put-aside|tied-up|sit|stay|looks-after|=untouched|limbo|stash';
const CONDITION =
  'until|till|unless|pending|in-case|only-when|only-once|only-after|only-if|provided-that|' +
  'otherwise';
const DONE =
  'deliver|delivery|complete|deadline|milestone|arrive|finish|=done|ship|fulfil|fulfill|' +
  'inspection|handover';
const GIVE_BACK =
  'refund|money-back|xah-back|it-back|them-back|go-back|come-back|get-back|=returned|' +
  'can-return|give-back|hand-back|reclaim|reimburse|forfeit';

export const escrow = builtinTemplate({
  name: 'escrow',
  description:
    "Holds a payer's money until a ledger, then releases it to the beneficiary or refunds it.",
  runtime: 'money',
  keywords: [
    'escrow|timelock|time-lock|earnest-money|trust-fund|layaway|letter-of-credit|post-dated|' +
      'safekeeping|stakeholder-account|cash-on-delivery',
    `${HOLD} ... ${MONEY} ... until|till|unless|pending|then`,
    `${MONEY} ... =held|=locked|=frozen|=parked|=withheld|=released|set-aside|tied-up`,
    `${MONEY} ... ${HOLD} ... until|till|unless|pending`,
    `release ... ${MONEY}`,
    'security|damage|rental|safety|refundable deposit',
    'buyer ... seller',
    'buyer protection',
    'safe|safely|secure|trustless|otc|peer-to-peer|p2p ... trade|deal|sale',
    `conditional ${MONEY}`,
    `${PAY} ... on|upon|after|once|when ... delivery|completion|deadline|milestone|arrive`,
  ],
  hints: [
    'buyer|seller|sell|purchase|marketplace',
    GIVE_BACK,
    'dispute|arbiter|arbitrator|mediator|middleman|intermediary|neutral|go-between|' +
      'in-the-middle|notary|referee|umpire|third-party',
    'deadline|due-date|maturity',
    'milestone',
    'freelancer|supplier|vendor|gig|tradesman|importer|exporter|landlord',
    'deliver|delivery|receipt|=goods|parcel',
    'release',
    'bounty|collateral|bond|pledge|down-payment|guarantee|surety',
    'beneficiary|inheritance|heir',
    'lock|hold|aside|park',
    '=trust|=trusts|trustless|stranger|scam|cheat|run-off|rip-off|never-met|counterparty|' +
      'go-first',
    'neither|both|two|each side|party|trader|stranger & deal|trade|swap|exchange|sale|bet|' +
      'wager',
    `put-in|put-up|put-down|pay-in|leave|lodge & ${GIVE_BACK}|hand-over|hand-it|whoever|` +
      'winner',
    'up-front|upfront|in-advance|beforehand|pay-first',
    'after|until ... ledger|date|#',
    `${MONEY_TALK} & ${CONDITION}`,
    `${MONEY_TALK} & ${HOLD} & after|before|when|once|while|if|later`,
    `${MONEY_TALK} & after|once|when|if|before|until & ${DONE}`,
    `${MONEY_TALK} & only ... after|once|when|if`,
    `${MONEY_TALK} & touch|access|withdraw|collect|open|unlock ... before|after|until|` +
      'birthday|turns',
  ],
  stateModel:
    'Numbered escrows with their terms, a balance for each user and escrow, and a payout queue.',
  determinismNotes: [
    'Deadlines are ledger numbers (ctx.lclSeqNo), never a wall clock.',
    'Amounts are BigInt drops, kept as strings.',
  ],
});
