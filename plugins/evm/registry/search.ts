import { parseAddress } from '../chain/addresses.js';
import { findNetwork } from '../chain/find-network.js';
import type { Context } from '../context.js';
import type { ListedContract } from '../schemas/outputs.js';
import { isSameAddress, toListed, type ContractRecord } from './record.js';
import { readRegistry } from './registry.js';

export interface Filter {
  networkName?: string;
  userAddress?: string;
  contractAddress?: string;
  contractName?: string;
}

/** The records that meet every field given, newest first. */
export function searchRecords(
  records: readonly ContractRecord[],
  filter: Filter,
): ContractRecord[] {
  const chainId = filter.networkName && findNetwork(filter.networkName).chainId;
  const deployer = filter.userAddress && parseAddress(filter.userAddress);
  const address = filter.contractAddress && parseAddress(filter.contractAddress);
  const name = filter.contractName?.toLowerCase();
  return records
    .filter(
      (record) =>
        (!chainId || record.chainId === chainId) &&
        (!deployer || isSameAddress(record.userAddress, deployer)) &&
        (!address || isSameAddress(record.contractAddress, address)) &&
        (!name || record.contractName.toLowerCase() === name),
    )
    .reverse();
}

export function listContracts(
  filter: Filter,
  context: Context,
): { count: number; contracts: ListedContract[]; notes: string[] } {
  const { records, notes } = readRegistry(context);
  const contracts = searchRecords(records, filter).map(toListed);
  return { count: contracts.length, contracts, notes };
}
