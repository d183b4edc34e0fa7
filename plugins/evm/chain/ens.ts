import {
  decodeAbiParameters,
  encodeFunctionData,
  getAddress,
  isAddress,
  parseAbi,
  size,
  toHex,
  zeroAddress,
} from 'viem';
import type { Address, Hex } from 'viem';
import { namehash, normalize, packetToBytes, toCoinType } from 'viem/ens';
import { clip, KernelError } from '../../../core/index.js';
import { openChain, tryRead, type Chain } from './chain.js';

export const UNIVERSAL_RESOLVER = '0xeeeeeeee14d718c2b47d9923deab1335e144eeee';
const ETHER_COIN_TYPE = 60n;
const abi = parseAbi([
  'function resolve(bytes name, bytes data) view returns (bytes, address)',
  'function reverse(bytes lookupAddress, uint256 coinType) view returns (string, address, address)',
  'function addr(bytes32 node, uint256 coinType) view returns (bytes)',
  'function addr(bytes32 node) view returns (address)',
]);

/** ENS lives on Ethereum and Sepolia. A local chain has it if it forks one of them. */
function homeOfEns(chain: Chain): Chain {
  const { kind } = chain.network;
  if (kind === 'local') return chain;
  return openChain(kind === 'mainnet' ? 'ethereum-mainnet' : 'ethereum-sepolia', chain.context);
}

function tryNormalize(name: string): string | undefined {
  try {
    return normalize(name.trim());
  } catch {
    return undefined;
  }
}

async function readRecord(
  home: Chain,
  name: string,
  coinType?: bigint,
): Promise<Address | undefined> {
  const node = namehash(name);
  const query = encodeFunctionData({
    abi,
    functionName: 'addr',
    args: coinType ? [node, coinType] : [node],
  });
  const args = [toHex(packetToBytes(name)), query];
  const [record] =
    (await tryRead<[Hex]>(home, UNIVERSAL_RESOLVER, { abi, functionName: 'resolve', args })) ?? [];
  if (!record || size(record) < (coinType ? 64 : 32)) return undefined;
  const [address] = decodeAbiParameters([{ type: coinType ? 'bytes' : 'address' }], record) as [
    Hex,
  ];
  return isAddress(address) && address !== zeroAddress ? getAddress(address) : undefined;
}

/** The name's record for this chain (ENSIP-11), or else its Ethereum address. */
export async function addressOfName(text: string, chain: Chain): Promise<Address> {
  const name = tryNormalize(text);
  if (!name) throw new KernelError('INVALID_ARGUMENTS', `"${clip(text)}" is not a valid ENS name.`);
  const home = homeOfEns(chain);
  const { chainId } = chain.network;
  const address =
    (chainId === home.network.chainId
      ? undefined
      : await readRecord(home, name, toCoinType(chainId))) ?? (await readRecord(home, name));
  if (address) return address;
  throw new KernelError(
    'NOT_FOUND',
    `${clip(name)} has no address in ENS on ${home.network.name}.`,
    {
      hint: 'Check the spelling, or give the address. Names kept off chain (CCIP-Read) are not looked up.',
    },
  );
}

/** The address's primary name. The resolver checks that the name points back to the address. */
export async function nameOfAddress(address: Address, chain: Chain): Promise<string | undefined> {
  const call = { abi, functionName: 'reverse', args: [address, ETHER_COIN_TYPE] };
  const [name] = (await tryRead<[string]>(homeOfEns(chain), UNIVERSAL_RESOLVER, call)) ?? [];
  // A name that is not in normal form may be a look-alike of another.
  return name && tryNormalize(name) === name ? name : undefined;
}
