import { getAddress, type Hash, type RpcTransaction, type RpcTransactionReceipt } from 'viem';
import { ToolError } from '../../../core/index.js';
import { parseAddress, parseHash } from '../chain/addresses.js';
import { openChain, type Chain } from '../chain/chain.js';
import { explorerLink, networkFields } from '../chain/networks.js';
import type { Context } from '../context.js';
import type { StatusInput, StatusOutput } from '../tools/get-transaction-status.js';

export interface Fetched {
  transaction: RpcTransaction;
  /** Null while it is pending. OP Stack chains add `l1Fee`. */
  receipt: (RpcTransactionReceipt & { l1Fee?: string | null }) | null;
}

async function tryFetch(chain: Chain, hash: Hash): Promise<Fetched | undefined> {
  const [transaction, receipt] = await Promise.all([
    chain.request({ method: 'eth_getTransactionByHash', params: [hash] }),
    chain.request({ method: 'eth_getTransactionReceipt', params: [hash] }),
  ]);
  return transaction ? { transaction, receipt } : undefined;
}

export async function fetchTransaction(chain: Chain, hash: Hash): Promise<Fetched> {
  const fetched = await tryFetch(chain, hash);
  if (fetched) return fetched;
  throw new ToolError(
    'TRANSACTION_NOT_FOUND',
    `The ${chain.network.name} node knows no transaction ${hash}.`,
    {
      hint: 'Check the network. A transaction that was just sent may take a moment to appear.',
    },
  );
}

export function describeStatus(
  { network }: Chain,
  { transaction, receipt }: Fetched,
): StatusOutput & { from: string; nonce: number; status: 'pending' | 'success' | 'failed' } {
  const { hash } = transaction;
  const hasSucceeded = receipt?.status === '0x1';
  const outcome = hasSucceeded ? 'success' : 'failed';
  return {
    ...networkFields(network),
    hash,
    status: receipt ? outcome : 'pending',
    from: getAddress(transaction.from),
    nonce: Number(transaction.nonce),
    blockNumber: receipt ? Number(receipt.blockNumber) : undefined,
    contractAddress:
      hasSucceeded && receipt.contractAddress ? getAddress(receipt.contractAddress) : undefined,
    link: explorerLink(network, 'tx', hash),
  };
}

export async function readStatus(input: StatusInput, context: Context): Promise<StatusOutput> {
  const chain = openChain(input.networkName, context);
  const hash = parseHash(input.hash);
  const from = input.from ? parseAddress(input.from) : undefined;
  // Counted first: were it counted after, a transaction mined in between would look replaced.
  const mined =
    from &&
    Number(await chain.request({ method: 'eth_getTransactionCount', params: [from, 'latest'] }));
  const fetched = await tryFetch(chain, hash);
  if (fetched) return describeStatus(chain, fetched);
  const isReplaced = mined !== undefined && input.nonce !== undefined && mined > input.nonce;
  return { ...networkFields(chain.network), hash, status: isReplaced ? 'replaced' : 'unknown' };
}
