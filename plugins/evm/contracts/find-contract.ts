import { getAddress, keccak256, type Abi, type Address, type Hex } from 'viem';
import { clip, KernelError, type ToolError } from '../../../core/index.js';
import { parseAbi } from '../abi/parse-abi.js';
import { resolveAddress } from '../chain/addresses.js';
import { codeAt, type Chain } from '../chain/chain.js';
import { EvmError, ambiguous } from '../errors.js';
import { fetchVerifiedAbi } from '../explorer/verified-abi.js';
import { findBuild } from '../registry/prepared-builds.js';
import { isSameAddress, type ContractRecord } from '../registry/record.js';
import { readRegistry } from '../registry/registry.js';
import { searchRecords } from '../registry/search.js';
import { implementationOf } from './proxy.js';

export interface Contract {
  address: Address;
  name?: string;
  abi: Abi;
  abiSource: 'supplied' | 'registry' | 'prepared' | 'explorer';
}

export interface ContractQuery {
  contractAddress?: string;
  contractName?: string;
  userAddress?: string;
  abi?: string;
}

export const fromRecord = (record: ContractRecord): Contract => ({
  address: getAddress(record.contractAddress),
  name: record.contractName,
  abi: record.abi.length > 0 ? parseAbi(record.abi) : [],
  abiSource: 'registry',
});

export function notRegistered(what: string): ToolError {
  return new EvmError('CONTRACT_NOT_FOUND', `No registered contract matches ${what}.`, {
    hint: 'Give contractAddress and networkName, or call registerDeployment with the hash of its deployment.',
  });
}

/** A local chain that restarts puts new contracts at the addresses of old records. */
const isCurrent = ({ codeHash }: ContractRecord, code: Hex): boolean =>
  code !== '0x' && (codeHash === undefined || codeHash === keccak256(code));

const recordsOn = ({ context, network }: Chain, filter: ContractQuery): ContractRecord[] =>
  searchRecords(readRegistry(context).records, { ...filter, networkName: network.name });

/** Of several contracts with one name, the user's own is meant. */
export async function addressOfNamed(
  chain: Chain,
  contractName: string,
  user?: Address,
): Promise<Address> {
  const named = recordsOn(chain, { contractName });
  const codes = await Promise.all(
    named.map((record) => codeAt(chain, getAddress(record.contractAddress))),
  );
  const current = named.filter((record, index) => isCurrent(record, codes[index] ?? '0x'));
  const own = current.filter((record) => user && isSameAddress(record.userAddress, user));
  const addresses = (own.length > 0 ? own : current).map((record) =>
    getAddress(record.contractAddress),
  );
  if (addresses.length > 1) {
    const question = `Several contracts on ${chain.network.name} are named ${clip(contractName)}. Which address do you mean?`;
    throw ambiguous('AMBIGUOUS_CONTRACT', question, addresses);
  }
  if (addresses[0]) return addresses[0];
  if (named.length === 0) throw notRegistered(`"${clip(contractName)}" on ${chain.network.name}`);
  const message = `${clip(contractName)} is registered, but its code is no longer on ${chain.network.name}.`;
  throw new EvmError('CONTRACT_NOT_FOUND', message, {
    hint: 'If the chain was restarted, deploy it again.',
  });
}

async function ownAbi(chain: Chain, address: Address, code: Hex): Promise<Contract | undefined> {
  const record = recordsOn(chain, { contractAddress: address }).find((found) =>
    isCurrent(found, code),
  );
  if (record) return fromRecord(record);
  const build = await findBuild(chain.context.config, code);
  if (build) return { address, name: build.contractName, abi: build.abi, abiSource: 'prepared' };
  const abi = await fetchVerifiedAbi(chain, address);
  return abi && { address, abi, abiSource: 'explorer' };
}

/** What is known of the contract at an address, with the ABI behind it if it is a proxy. */
export async function identify(
  chain: Chain,
  address: Address,
  code: Hex,
): Promise<Contract | undefined> {
  const [own, implementation] = await Promise.all([
    ownAbi(chain, address, code),
    implementationOf(chain, address, code),
  ]);
  if (!implementation) return own;
  const behind = await ownAbi(chain, implementation, await codeAt(chain, implementation));
  return behind ? { ...behind, ...own, address, abi: [...behind.abi, ...(own?.abi ?? [])] } : own;
}

export async function findContract(chain: Chain, query: ContractQuery): Promise<Contract> {
  const { contractAddress, contractName, userAddress } = query;
  const supplied = query.abi === undefined ? undefined : parseAbi(query.abi);
  let address: Address;
  if (contractAddress) {
    address = await resolveAddress(contractAddress, chain);
  } else if (contractName) {
    address = await addressOfNamed(
      chain,
      contractName,
      userAddress ? await resolveAddress(userAddress, chain) : undefined,
    );
  } else {
    throw new EvmError('MISSING_ARGUMENTS', 'Which contract do you mean?', {
      hint: 'Give contractAddress or contractName.',
    });
  }

  const { name: networkName } = chain.network;
  const code = await codeAt(chain, address);
  if (code === '0x') {
    throw new EvmError(
      'CONTRACT_NOT_FOUND',
      `There is no contract at ${address} on ${networkName}.`,
      {
        hint: 'Check the address and the network.',
      },
    );
  }
  if (supplied) return { address, abi: supplied, abiSource: 'supplied' };
  const contract = await identify(chain, address, code);
  if (contract) return contract;
  throw new KernelError('NOT_FOUND', `No ABI is known for ${address} on ${networkName}.`, {
    hint: 'Pass it as abi. For a verified contract on a public chain, ETHERSCAN_API_KEY lets the server fetch it.',
  });
}
