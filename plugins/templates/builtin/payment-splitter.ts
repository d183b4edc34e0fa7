import { builtinTemplate } from './builtin-template.js';

export const paymentSplitter = builtinTemplate({
  name: 'payment_splitter',
  description: 'Splits payments among recipients by weight, to the exact drop.',
  runtime: 'money',
  keywords: [
    'splitter',
    'royalty',
    'split|divide|share|distribute ... payment|revenue|profit|income|earnings|proceeds|sales|tips|fees|money|funds|donations',
    'payment|revenue|profit|income|earnings|proceeds|sales|tips|fees|money|donations ... split|divided|shared|distributed',
    'dividend',
    'pro rata',
  ],
  hints: [
    'split',
    'percentage',
    'percent',
    'share',
    'cut',
    'proportion',
    'weight',
    'commission',
    'recipient',
    'collaborator',
    'revenue',
    'affiliate',
  ],
  stateModel: 'The recipients with their weights, the shares owed to each, and a payout queue.',
  determinismNotes: [
    'Shares are BigInt drops, rounded down, and the last recipient gets the remainder.',
  ],
});
