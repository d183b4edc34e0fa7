import { isAddressEqual, toHex, type Address, type RpcTransaction } from 'viem';
import type { Chain } from '../chain/chain.js';
import { NodeError } from '../chain/rpc.js';

export const countSent = async (
  chain: Chain,
  from: Address,
  block: number | 'latest',
): Promise<number> =>
  Number(
    await chain.request({
      method: 'eth_getTransactionCount',
      params: [from, block === 'latest' ? block : toHex(block)],
    }),
  );

function zeroIfForgotten(error: unknown): number {
  if (error instanceof NodeError) return 0;
  throw error;
}

/** Searches back from the head, since most nodes keep the state of recent blocks only. */
async function blockThatUsed(chain: Chain, from: Address, nonce: number): Promise<number> {
  const isUsedBy = async (block: number): Promise<boolean> =>
    block >= 0 && (await countSent(chain, from, block).catch(zeroIfForgotten)) > nonce;
  let used = Number(await chain.request({ method: 'eth_blockNumber' }));
  let step = 1;
  for (; await isUsedBy(used - step); step *= 2) used -= step;
  for (step /= 2; step >= 1; step /= 2) if (await isUsedBy(used - step)) used -= step;
  return used;
}

/** The mined transaction with this sender and nonce, unless the node has forgotten that far back. */
export async function findByNonce(
  chain: Chain,
  from: Address,
  nonce: number,
): Promise<RpcTransaction | undefined> {
  const number = toHex(await blockThatUsed(chain, from, nonce));
  const block = await chain.request({ method: 'eth_getBlockByNumber', params: [number, true] });
  return (block?.transactions as RpcTransaction[] | undefined)?.find(
    (each) => isAddressEqual(each.from, from) && Number(each.nonce) === nonce,
  );
}
