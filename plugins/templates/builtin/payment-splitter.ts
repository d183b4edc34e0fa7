import { INCOME, MONEY } from '../vocabulary.js';
import { builtinTemplate } from './builtin-template.js';

export const paymentSplitter = builtinTemplate({
  name: 'payment_splitter',
  description: 'Splits payments among recipients by weight, to the exact drop.',
  runtime: 'money',
  keywords: [
    'splitter|royalty|dividend|pro-rata',
    `split|divide|share|distribute|apportion ... ${MONEY}|${INCOME}`,
    `${MONEY}|${INCOME} ... split|divided|shared|distributed`,
    `${MONEY}|${INCOME}|get|receive ... # % ... # %`,
    `# % ... # % ... ${MONEY}|${INCOME}`,
    `${MONEY}|${INCOME} ... # # #`,
    'their|a|fixed cut|percentage|portion of',
  ],
  hints: [
    'split|divide|distribute',
    'percentage|percent|%',
    'share|cut|portion',
    'proportion|proportional|ratio|weight|equally|evenly',
    'commission|affiliate',
    'recipient|payee|collaborator|co-owner|co-author',
    'revenue|profit|proceeds',
    'among|between',
  ],
  stateModel: 'The recipients with their weights, the shares owed to each, and a payout queue.',
  determinismNotes: [
    'Shares are BigInt drops, rounded down, and the last recipient gets the remainder.',
  ],
});
