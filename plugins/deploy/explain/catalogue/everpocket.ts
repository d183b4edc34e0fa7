import type { ErrorEntry } from '../extension-point.js';

/** everpocket-nodejs-contract: multisigning and self-managed clusters. */
export const EVERPOCKET: readonly ErrorEntry[] = [
  {
    id: 'no-signer',
    match: [/\bNo signer for\b/i],
    cause: 'This node has no signer key for the account: there is no ../<account>.key file.',
    fix: 'Create the cluster with signers (--signer-count, or hpdevkit deploy -m), and sign only on nodes where isSigner() is true.',
  },
  {
    id: 'too-few-signatures',
    match: ['No enough signatures'],
    cause:
      "The signatures collected over NPL weigh less than the account's quorum. Signer nodes are down, late, or signed different bytes.",
    fix: 'Check that enough signer nodes are alive, raise the vote timeout, and have all sign the same Sequence, Fee and LastLedgerSequence.',
  },
  {
    id: 'no-signer-list',
    match: ['Could not get signer list', 'Current signer list does not exist'],
    cause: 'The account has no signer list on this network, or it has not been loaded.',
    fix: "Set one with SignerListSet, check the network, and await the context's init() first.",
  },
  {
    id: 'signer-list-options',
    match: [
      'Signer count cannot be empty',
      'Weight or Signer Quorum cannot be empty',
      'Signer list is empty',
      'Signer list is invalid',
      'Signer quorum must be a positive integer',
      'Total weight is less than the quorum',
      "quorum can't be less than zero",
    ],
    cause: 'The signer list or its quorum is missing or cannot be met.',
    fix: 'Give at least one signer, each with an account and a positive weight, and a quorum from 1 up to the sum of the weights.',
  },
  {
    id: 'signer-unknown',
    match: ['Could not find a old signer'],
    cause: "The signer to replace is not in the account's signer list.",
    fix: 'Read the current list, and pass an address from it.',
  },
  {
    id: 'no-signer-replacement',
    match: ['No NON-Quorum node was found to replace'],
    cause:
      'A signer node is leaving, and every other node is a signer already, so none can take over its place.',
    fix: 'Keep the cluster larger than its number of signers.',
  },
  {
    id: 'vote-empty',
    match: [
      'Could not get transaction submission info',
      'Could not consider as a valid transaction',
      'Could not collect UNL node info',
      'Could not decide acquire params',
      'Transaction list is empty for multi-signing',
    ],
    cause:
      'An NPL vote ended without enough answers: nodes were down or late, or their messages were not fed to the vote.',
    fix: 'Call voteContext.feedUnlMessage from ctx.unl.onMessage, raise the vote timeout, and check that all UNL nodes run and can reach Xahau.',
  },
  {
    id: 'submission-failed',
    kind: 'symptom',
    match: ['Could not consider as a valid submission', 'Transaction failed with error'],
    cause: 'No node got the multisigned transaction accepted by Xahau.',
    fix: "Find the result code in the nodes' logs. Check the account's funds, the fee for all signers, and the quorum.",
  },
  {
    id: 'no-vacant-hosts',
    match: ['There are no vacant hosts in the network'],
    cause: 'None of the hosts that the contract may use has a free slot.',
    fix: 'Add more preferredHosts, or leave that option out.',
  },
  {
    id: 'pending-acquires',
    match: ['There are pending acquires'],
    cause: 'A node cannot be removed while the acquisition of another is under way.',
    fix: 'Try again in a later round, when it has finished.',
  },
  {
    id: 'node-life',
    match: ['life cannot be increased more than'],
    cause: 'The extension would take the node past its maxLifeMoments.',
    fix: 'Extend by fewer moments, or let the node be replaced.',
  },
  {
    id: 'node-unknown',
    match: ['Pubkey does not exist in the cluster'],
    cause: "That public key is not in the cluster's list of nodes (cluster.json).",
    fix: 'Use the key of a node from getClusterNodes(). It may have been pruned already.',
  },
  {
    id: 'node-address',
    match: ['There are no nodes ip port info to connect', 'IP and Port cannot be empty'],
    cause: 'The contract has no domain and port for the node that it wants to reach.',
    fix: "Check that cluster.json, which cluster-create writes for a multisig cluster, lists each node's domain and ports.",
  },
  {
    id: 'data-file',
    kind: 'symptom',
    match: [/Error writing file \S{1,200}\.json/i],
    cause:
      'everpocket could not save one of its data files, most often because this is a read request.',
    fix: 'Call its init and deinit only when ctx.readonly is false, and check the free disk.',
  },
];
