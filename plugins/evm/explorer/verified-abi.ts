import type { Abi, Address } from 'viem';
import { parseAbi } from '../abi/parse-abi.js';
import type { Chain } from '../chain/chain.js';
import { explorersOf, queryExplorer } from './explorer.js';

const TTL_MS = 10 * 60_000;

/** Undefined if the contract is not verified, or the chain has no explorer. */
export async function fetchVerifiedAbi(chain: Chain, address: Address): Promise<Abi | undefined> {
  if (explorersOf(chain).length === 0) return undefined;
  const { cache, signal } = chain.context;
  const { abi } = await cache.getOrLoad(
    `abi:${chain.network.chainId}:${address}`,
    { ttlMs: TTL_MS, signal },
    async (shared) => {
      const { result } = await queryExplorer(
        chain,
        { module: 'contract', action: 'getabi', address },
        shared,
      );
      return { abi: result === null ? undefined : parseAbi(result) };
    },
  );
  return abi;
}
