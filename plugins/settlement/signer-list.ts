import { ACCOUNT_PLACEHOLDER, NETWORKS } from './networks.js';
import type { SettlementRequest } from './request.js';
import type { SettlementOutput } from './schema.js';

const PLACEHOLDER_NODES = 3;

/** Unsigned, and without the Fee and Sequence that the signing wallet adds. */
export function signerListSet(request: SettlementRequest): SettlementOutput['signerListSet'] {
  const { account, network, quorum } = request;
  const placeholders = Array.from(
    { length: Math.max(PLACEHOLDER_NODES, quorum ?? 0) },
    (_, at) => `<SIGNER_OF_NODE_${at + 1}>`,
  );
  const signers = request.signers.length > 0 ? request.signers : placeholders;
  return {
    TransactionType: 'SignerListSet',
    Account: account?.classic ?? ACCOUNT_PLACEHOLDER,
    NetworkID: NETWORKS[network].id,
    // Two thirds, as in the cluster's own vote: see runtime/xahau/decide.ts.
    SignerQuorum: quorum ?? Math.ceil((2 * signers.length) / 3),
    SignerEntries: signers.map((Account) => ({ SignerEntry: { Account, SignerWeight: 1 } })),
  };
}
