import { INCOME, MONEY, MONEY_TALK } from '../vocabulary.js';
import { builtinTemplate } from './builtin-template.js';

const DIVIDE = 'split|divide|share|distribute|apportion|divvy|carve-up|fan-out|parcel-out|allocate';
const FRACTION =
  'half|=third|=thirds|=fifth|=tenth|percent|percentage|%|slice|cut|portion|fraction|' +
  'piece-of|=part|=parts|=share|=shares';

export const paymentSplitter = builtinTemplate({
  name: 'payment_splitter',
  description: 'Splits payments among recipients by weight, to the exact drop.',
  runtime: 'money',
  keywords: [
    'splitter|royalty|dividend|pro-rata|fifty-fifty',
    `${DIVIDE} ... ${MONEY}|${INCOME}`,
    `${MONEY}|${INCOME} ... split|divided|is-shared|are-shared|be-shared|get-shared|` +
      'shared-among|shared-between|shared-with|shared-out|shared-equally|=share|distributed|' +
      'divvy|fan-out',
    `${MONEY}|${INCOME}|get|receive ... # % ... # %`,
    `# % ... # % ... ${MONEY}|${INCOME}`,
    `${MONEY}|${INCOME} ... # # #`,
    'their|a|fixed cut|percentage|portion|slice of',
    'take|get|receive|keep a|their|his|her cut|percentage|slice',
    `split|share|divide it|them|that among|between|with|out & ${MONEY_TALK}`,
    `equal|agreed|fair|fixed|proportional part|share & ${MONEY_TALK}|pool`,
    `# %|percent|go ... to ... # ... to & ${MONEY_TALK}`,
  ],
  hints: [
    'split|divide|distribute|divvy',
    'percentage|percent|%',
    'share|cut|portion|slice',
    'proportion|proportional|proportionally|ratio|weight|=equally|=evenly|according-to',
    'commission|affiliate|referral|kickback',
    'recipient|payee|collaborator|co-owner|co-author|co-creator|bandmate',
    'revenue|profit|proceeds|=takings',
    'among|amongst|between',
    'forward|route|pass-on|reach|go-to & many|several|multiple|each-of|all-of|everyone & ' +
      `${MONEY_TALK}|address|wallet`,
    `${FRACTION} & the-rest|remainder|each|other|everyone|apiece & ${MONEY_TALK}|sale|order|` +
      'go-to|forward',
    'incoming|come-in|each-sale|every-sale|each-payment|every-payment|whatever|whenever & ' +
      'go-to|forward|route|pass-on|pay & several|multiple|each|everyone|all|#|at-once',
  ],
  stateModel: 'The recipients with their weights, the shares owed to each, and a payout queue.',
  determinismNotes: [
    'Shares are BigInt drops, rounded down, and the last recipient gets the remainder.',
  ],
});
