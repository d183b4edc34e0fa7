import { formatUnits, getAddress } from 'viem';
import { explorerLink, NATIVE_DECIMALS, type Network } from '../chain/networks.js';
import { oneLine } from '../errors.js';
import type { HistoryEntry } from '../schemas/outputs.js';

export type HistoryKind = 'normal' | 'internal' | 'token';

export interface History {
  source: string;
  /** Newest first. */
  transactions: HistoryEntry[];
  note?: string;
}

/** Numbers may be decimal or hexadecimal, as explorers and nodes each give them. */
export interface Movement {
  hash: string;
  blockNumber: string;
  timestamp: string | number;
  from: string;
  to?: string | null;
  created?: string | null;
  value: string | bigint;
  isFailed: boolean;
  token?: { address: string; symbol?: string; decimals?: number };
}

export const toIsoTime = (seconds: string | number): string =>
  new Date(Number(seconds) * 1000).toISOString();

const checksummed = (address?: string | null): string | undefined =>
  address ? getAddress(address) : undefined;

export function toEntry(network: Network, movement: Movement): HistoryEntry {
  const { hash, token } = movement;
  const units = BigInt(movement.value);
  const tokenSymbol =
    token?.decimals === undefined ? 'units' : oneLine(token.symbol || 'tokens', 20);
  return {
    hash,
    blockNumber: Number(movement.blockNumber),
    time: toIsoTime(movement.timestamp),
    from: getAddress(movement.from),
    to: checksummed(movement.to),
    contractAddress: checksummed(movement.created),
    value: formatUnits(units, token ? (token.decimals ?? 0) : NATIVE_DECIMALS),
    valueWei: String(units),
    symbol: token ? tokenSymbol : network.symbol,
    token: checksummed(token?.address),
    status: movement.isFailed ? 'failed' : 'success',
    link: explorerLink(network, 'tx', hash),
  };
}
