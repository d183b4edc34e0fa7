import { MONEY, PAY } from '../vocabulary.js';
import { builtinTemplate } from './builtin-template.js';

export const escrow = builtinTemplate({
  name: 'escrow',
  description:
    "Holds a payer's money until a ledger, then releases it to the beneficiary or refunds it.",
  runtime: 'money',
  keywords: [
    'escrow|timelock|time-lock|earnest-money',
    `hold|held|lock|keep|kept|park|freeze ... ${MONEY} ... until|till|unless|pending|then`,
    `${MONEY} ... held|locked|frozen|parked|withheld|released`,
    `release ... ${MONEY}`,
    'security|damage|rental|safety|refundable deposit',
    'buyer ... seller',
    'buyer protection',
    `conditional ${MONEY}`,
    `${PAY} ... on|upon|after|once|when ... delivery|delivered|completion|deadline|milestone|arrive`,
  ],
  hints: [
    'buyer|seller|sell|purchase|marketplace',
    'refund|money-back|returned',
    'dispute|arbiter|arbitrator|mediator|middleman|intermediary',
    'deadline|due-date|maturity',
    'milestone',
    'freelancer|supplier|vendor|gig',
    'deliver|delivery|receipt|goods',
    'release',
    'bounty|collateral|bond|pledge',
    'beneficiary|inheritance|heir',
    'lock|hold|held',
    'trust|trustless|stranger|scam',
    'up-front|upfront|in-advance',
    'after|until ... ledger|date|#',
  ],
  stateModel:
    'Numbered escrows with their terms, a balance for each user and escrow, and a payout queue.',
  determinismNotes: [
    'Deadlines are ledger numbers (ctx.lclSeqNo), never a wall clock.',
    'Amounts are BigInt drops, kept as strings.',
  ],
});
