import { builtinTemplate } from './builtin-template.js';

export const multisigTreasury = builtinTemplate({
  name: 'multisig_treasury',
  description: 'A shared pool that pays only when M of its N signers approve.',
  runtime: 'money',
  keywords: [
    'multisig',
    'multi sig|signature',
    'multisignature',
    'treasury',
    'm of n',
    '# of|out-of ... # ... sign|signer|signature|approve|agree|key',
    'shared|joint|group|team wallet|account|fund|funds',
    'approve|approval|sign ... spend|spending|withdrawal|payout|payment|transfer|expense',
    'spend|spending|withdrawal|payout|payment|transfer|expense ... approve|approval|approved|signatures',
  ],
  hints: [
    'signer',
    'signature',
    'approval',
    'approve',
    'threshold',
    'cosigner',
    'committee',
    'board',
    'budget',
    'vault',
    'spend',
    'custody',
    'trustee',
  ],
  stateModel:
    'The signers and threshold, numbered proposals with their approvals, one pool, and a payout queue.',
  determinismNotes: [
    'An approval is the verified public key of its sender, and proposals expire by ctx.lclSeqNo.',
    'The approval that reaches the threshold closes the proposal and queues its payout in one step.',
  ],
});
