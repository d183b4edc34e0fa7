import { z } from '../../../core/index.js';
import { explorerLink, NETWORKS } from '../chain/networks.js';
import type { ListedContract } from '../schemas/outputs.js';

export const REGISTRY_VERSION = 1;

// Loose, so that fields from a later release survive a write by this one.
export const contractRecord = z.looseObject({
  id: z.string(),
  savedAt: z.string().optional(),
  userAddress: z.string().optional(),
  networkName: z.string(),
  chainId: z.int(),
  fileName: z.string().optional(),
  contractName: z.string(),
  contractAddress: z.string().regex(/^0x[\da-f]{40}$/i),
  deployTxHash: z.string().optional(),
  abi: z.array(z.unknown()),
  constructorArgs: z.array(z.unknown()).optional(),
  bytecodeHash: z.string().optional(),
  bytecodeLength: z.number().optional(),
  /** Of the code that was found on chain. An imported record has none. */
  codeHash: z.string().optional(),
});

export type ContractRecord = z.output<typeof contractRecord>;

export const isSameAddress = (a: string | undefined, b: string): boolean =>
  a?.toLowerCase() === b.toLowerCase();

export const isSameContract = (a: ContractRecord, b: ContractRecord): boolean =>
  a.chainId === b.chainId && isSameAddress(a.contractAddress, b.contractAddress);

export function toListed(record: ContractRecord): ListedContract {
  const {
    contractName,
    contractAddress,
    networkName,
    chainId,
    deployTxHash,
    userAddress,
    savedAt,
  } = record;
  const network = NETWORKS.find((candidate) => candidate.chainId === chainId);
  return {
    contractName,
    contractAddress,
    networkName,
    chainId,
    deployTxHash,
    userAddress,
    savedAt,
    verified: record.codeHash !== undefined,
    link: network && explorerLink(network, 'address', contractAddress),
  };
}
