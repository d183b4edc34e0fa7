import { getAddress, keccak256, parseAbi, stringToHex, toHex, type Address, type Hex } from 'viem';
import { tryRead, type Chain } from '../chain/chain.js';

const hashOf = (name: string): Hex => keccak256(stringToHex(name));
const eip1967 = (name: string): Hex =>
  toHex(BigInt(hashOf(`eip1967.proxy.${name}`)) - 1n, { size: 32 });

const IMPLEMENTATION_SLOTS = [
  eip1967('implementation'),
  // ZeppelinOS, as USDC has.
  hashOf('org.zeppelinos.proxy.implementation'),
  // EIP-1822.
  hashOf('PROXIABLE'),
];
const BEACON_SLOT = eip1967('beacon');
const BEACON_ABI = parseAbi(['function implementation() view returns (address)']);
/** An EIP-1167 clone, or an account that delegates by EIP-7702. */
const TARGET_IN_CODE =
  /^0x(?:363d3d373d3d3d363d73(?=.{40}5af43d82803e903d91602b57fd5bf3$)|ef0100(?=.{40}$))(.{40})/i;

async function addressIn(chain: Chain, proxy: Address, slot: Hex): Promise<Address | undefined> {
  const word = await chain.request({ method: 'eth_getStorageAt', params: [proxy, slot, 'latest'] });
  const digits = /^0x0{24}((?!0{40})[\da-f]{40})$/i.exec(word)?.[1];
  return digits === undefined ? undefined : getAddress(`0x${digits}`);
}

/** The contract whose code runs when this one is called, if this one is a proxy. */
export async function implementationOf(
  chain: Chain,
  address: Address,
  code: Hex,
): Promise<Address | undefined> {
  const target = TARGET_IN_CODE.exec(code)?.[1];
  if (target) return getAddress(`0x${target}`);
  for (const slot of IMPLEMENTATION_SLOTS) {
    const implementation = await addressIn(chain, address, slot);
    if (implementation) return implementation;
  }
  const beacon = await addressIn(chain, address, BEACON_SLOT);
  return beacon && tryRead(chain, beacon, { abi: BEACON_ABI, functionName: 'implementation' });
}
