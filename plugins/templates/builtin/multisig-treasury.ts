import { OFFICER } from '../vocabulary.js';
import { builtinTemplate } from './builtin-template.js';

export const multisigTreasury = builtinTemplate({
  name: 'multisig_treasury',
  description: 'A shared pool that pays only when M of its N signers approve.',
  runtime: 'money',
  keywords: [
    'multisig|multi-sig|multisignature|multi-signature|treasury|gnosis',
    'm-of-n|n-of-m|k-of-n|four-eyes|dual-control',
    `# of|out-of ... # ... sign|signature|approve|agree|key|${OFFICER}`,
    'shared|joint|group|team wallet|account|fund|purse',
    `#|several|multiple|both ... ${OFFICER}|people ... sign|approve|authorise|authorize|confirm`,
    '#|several|multiple approval|signature',
    'approve|sign|authorise|authorize|agree ... spend|withdrawal|payout|payment|transfer|expense',
    'spend|withdrawal|payout|payment|transfer|expense ... approve|signature|sign-off|authorised|authorized',
  ],
  hints: [
    'signer|cosigner|co-sign|signature|sign-off',
    'approve',
    'threshold',
    'committee|board|trustee|director|council',
    'budget|reserve',
    'vault|custody',
    'spend|expense',
    'single person|key',
  ],
  stateModel:
    'The signers and threshold, numbered proposals with their approvals, one pool, and a payout queue.',
  determinismNotes: [
    'An approval is the verified public key of its sender, and proposals expire by ctx.lclSeqNo.',
    'The approval that reaches the threshold closes the proposal and queues its payout in one step.',
  ],
});
