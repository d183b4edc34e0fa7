import { getAddress, keccak256, stringToHex } from 'viem';
import type { Hash, RpcTransaction, RpcTransactionReceipt } from 'viem';
import { KernelError } from '../../../core/index.js';
import { parseAddress, parseHash } from '../chain/addresses.js';
import { openChain, type Chain } from '../chain/chain.js';
import { explorerLink, networkFields } from '../chain/networks.js';
import type { Context } from '../context.js';
import type { StatusInput, StatusOutput } from '../tools/get-transaction-status.js';
import { countSent, findByNonce } from './find-by-nonce.js';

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
  throw new KernelError(
    'NOT_FOUND',
    `The ${chain.network.name} node knows no transaction ${hash}.`,
    {
      hint: 'Check the network. A transaction that was just sent may take a moment to appear.',
    },
  );
}

export function describeStatus(
  { network }: Chain,
  { transaction, receipt }: Fetched,
): StatusOutput & {
  from: string;
  nonce: number;
  status: Exclude<StatusOutput['status'], 'replaced'>;
} {
  const { hash } = transaction;
  const hasSucceeded = receipt?.status === '0x1';
  // Receipts from before Byzantium do not say.
  const failure = receipt?.status == null ? 'unknown' : 'failed';
  const outcome = hasSucceeded ? 'success' : failure;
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

const digestOf = ({ to, value, input }: RpcTransaction): Hash =>
  keccak256(stringToHex([to, BigInt(value), input].join().toLowerCase()));

export async function readStatus(input: StatusInput, context: Context): Promise<StatusOutput> {
  const chain = openChain(input.networkName, context);
  const hash = parseHash(input.hash);
  const from = input.from ? parseAddress(input.from) : undefined;
  // Counted first: were it counted after, a transaction mined in between would look replaced.
  const sentCount = from ? await countSent(chain, from, 'latest') : 0;
  const fetched = await tryFetch(chain, hash);
  const seen: StatusOutput = fetched
    ? { ...describeStatus(chain, fetched), callDigest: digestOf(fetched.transaction) }
    : { ...networkFields(chain.network), hash, status: 'unknown' };
  const { nonce } = input;
  if (fetched?.receipt || !from || nonce === undefined || sentCount <= nonce) return seen;

  const winner = await findByNonce(chain, from, nonce);
  // Nodes behind one URL may lag each other, and a pool may keep what can no longer be mined.
  if (winner ? winner.hash === hash.toLowerCase() : fetched) return seen;
  const replacedBy = winner && { hash: winner.hash, callDigest: digestOf(winner) };
  return { ...seen, status: 'replaced', replacedBy };
}
