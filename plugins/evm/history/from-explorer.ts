import type { Address } from 'viem';
import { describeIssues, KernelError, z } from '../../../core/index.js';
import type { Chain } from '../chain/chain.js';
import { queryExplorer } from '../explorer/explorer.js';
import { toEntry, type History, type HistoryKind, type Movement } from './entry.js';

const TTL_MS = 10_000;
const ACTIONS = { normal: 'txlist', internal: 'txlistinternal', token: 'tokentx' };

const digits = z.coerce.string().regex(/^\d+$/);
const address = z.string().regex(/^0x[\da-f]{40}$/i);
const blankOrAddress = address.or(z.literal('')).nullish();
const rows = z.array(
  z.preprocess(
    // Blockscout calls the hash of an internal transaction by another name.
    (row) => ({
      hash: (row as { transactionHash?: unknown } | null)?.transactionHash,
      ...(row as object),
    }),
    z.object({
      hash: z.string().regex(/^0x[\da-f]{64}$/i),
      blockNumber: digits,
      timeStamp: digits.max(12),
      from: address,
      to: blankOrAddress,
      contractAddress: blankOrAddress,
      value: digits.default('0'),
      isError: z.coerce.string().optional(),
      tokenSymbol: z.string().nullish(),
      tokenDecimal: digits.max(3).optional().catch(undefined),
    }),
  ),
);

function toMovement(row: z.output<typeof rows>[number], kind: HistoryKind): Movement {
  const { contractAddress, tokenSymbol, tokenDecimal } = row;
  const movement = { ...row, timestamp: row.timeStamp, isFailed: row.isError === '1' };
  if (kind !== 'token' || !contractAddress) return { ...movement, created: contractAddress };
  const decimals = tokenDecimal === undefined ? undefined : Number(tokenDecimal);
  return {
    ...movement,
    token: { address: contractAddress, symbol: tokenSymbol ?? undefined, decimals },
  };
}

export function historyFromExplorer(
  chain: Chain,
  account: Address,
  kind: HistoryKind,
  limit: number,
): Promise<History> {
  const { network, context } = chain;
  const key = `history:${network.chainId}:${account}:${kind}:${limit}`;
  return context.cache.getOrLoad(key, { ttlMs: TTL_MS, signal: context.signal }, async (signal) => {
    // No endblock: the customary 99999999 is long past on Arbitrum and Optimism.
    const query = {
      module: 'account',
      action: ACTIONS[kind],
      address: account,
      page: 1,
      offset: limit,
      sort: 'desc',
    };
    const { source, result, caveat } = await queryExplorer(chain, query, signal);
    const { data, error } = rows.safeParse(result ?? []);
    if (error) {
      throw new KernelError(
        'SERVICE_FAILED',
        `The history from ${source} cannot be read: ${describeIssues(error, result)}`,
      );
    }
    return {
      source,
      transactions: data.slice(0, limit).map((row) => toEntry(network, toMovement(row, kind))),
      note: caveat && `This list may be incomplete. In ${source}'s words: ${caveat}`,
    };
  });
}
