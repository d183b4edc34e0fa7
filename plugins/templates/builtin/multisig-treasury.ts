import { MONEY, MONEY_TALK, OFFICER } from '../vocabulary.js';
import { builtinTemplate } from './builtin-template.js';

const APPROVE =
  'sign|signature|approve|authorize|confirm|agree|consent|okay|ok|countersign|cosign|' +
  'sign-off|green-light|go-ahead|say-yes|blessing';
const SPEND =
  'spend|withdraw|withdrawal|payout|payment|transfer|expense|expenditure|disbursement|' +
  'purchase|invoice';
const PURSE = 'kitty|war-chest|coffers|purse|vault|endowment|reserves|budget|wallet|account|pool';
const SEVERAL =
  '#|several|multiple|both|=majority|most-of|all-of|enough|jointly|together|another|second|' +
  'quorum';

export const multisigTreasury = builtinTemplate({
  name: 'multisig_treasury',
  description: 'A shared pool that pays only when M of its N signers approve.',
  runtime: 'money',
  keywords: [
    'multisig|multi-sig|multisignature|multi-signature|treasury|gnosis',
    'm-of-n|n-of-m|k-of-n|four-eyes|dual-control|shared-control|joint-control|two-man-rule|' +
      'two-person-rule|maker-checker|second-pair-of-eyes',
    `# key|${OFFICER} ... any #`,
    `any # ... ${APPROVE}|release|unlock & ${MONEY_TALK}`,
    `# of|out-of ... # ... sign|signature|approve|agree|key|${OFFICER}`,
    '=shared|joint|group|team|communal|common wallet|account|fund|purse|kitty|pot',
    `#|several|multiple|both ... ${OFFICER}|people ... sign|approve|authorize|confirm|` +
      'countersign',
    '#|several|multiple|second approval|signature|sign-off',
    `approve|sign|authorize|agree|okay|consent ... ${SPEND}`,
    `${SPEND} ... approve|signature|sign-off|authorized|countersign|cosign`,
  ],
  hints: [
    'signer|cosigner|co-sign|signature|sign-off|signatory|countersign|keyholder',
    'approve',
    'threshold',
    'committee|board|trustee|director|council|treasurer',
    'budget|reserve',
    'vault|custody|kitty|war-chest|coffers|endowment',
    'spend|expense',
    `single|one ... person|key|employee|${OFFICER} & alone|able|can|cannot|stolen|` +
      `compromised|rogue & ${MONEY_TALK}`,
    'alone|unilaterally|single-handedly|on-their-own|on-his-own|on-her-own|by-themselves|' +
      `by-himself|by-herself & ${MONEY}|${PURSE} & ${SPEND}|move|empty|drain|take|touch|control`,
    `${SEVERAL} & ${APPROVE} & ${SPEND}|${MONEY}|${PURSE}|pay`,
    `${SEVERAL} ... ${OFFICER}|key|of-us & control|manage|move|release|need|require & ` +
      `${MONEY}|${PURSE}`,
  ],
  stateModel:
    'The signers and threshold, numbered proposals with their approvals, one pool, and a payout queue.',
  determinismNotes: [
    'An approval is the verified public key of its sender, and proposals expire by ctx.lclSeqNo.',
    'The approval that reaches the threshold closes the proposal and queues its payout in one step.',
  ],
});
