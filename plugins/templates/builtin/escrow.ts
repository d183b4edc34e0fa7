import { builtinTemplate } from './builtin-template.js';

export const escrow = builtinTemplate({
  name: 'escrow',
  description:
    "Holds a payer's money until a ledger, then releases it to the beneficiary or refunds it.",
  runtime: 'money',
  keywords: [
    'escrow',
    'timelock',
    'time lock',
    'hold|lock|keep|park ... funds|money|payment|deposit|xah ... until|till|unless',
    'release ... funds|money|payment|deposit',
    'funds|money|payment|deposit ... released',
    'security|damage|rental|safety deposit',
    'buyer ... seller',
    'buyer protection',
    'pay ... on|upon|after|once delivery|completion',
    'earnest money',
  ],
  hints: [
    'buyer',
    'seller',
    'refund',
    'dispute',
    'arbiter',
    'deadline',
    'milestone',
    'freelancer',
    'marketplace',
    'delivery',
    'release',
    'bounty',
    'collateral',
    'beneficiary',
    'lock',
    'hold',
  ],
  stateModel:
    'Numbered escrows with their terms, a balance for each user and escrow, and a payout queue.',
  determinismNotes: [
    'Deadlines are ledger numbers (ctx.lclSeqNo), never a wall clock.',
    'Amounts are BigInt drops, kept as strings.',
  ],
});
