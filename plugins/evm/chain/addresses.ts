import { getAddress, type Address, type Hash } from 'viem';
import { clip, KernelError } from '../../../core/index.js';
import type { Chain } from './chain.js';

export const looksLikeEnsName = (text: string): boolean =>
  /^[^\s/:]+\.[^\s./:\d]{2,}$/.test(text.trim());

/** The checksummed address. Mixed case is a checksum, so a wrong one is refused as a typo. */
export function parseAddress(text: string): Address {
  const digits = /^0x([\da-f]{40})$/i.exec(text.trim())?.[1];
  if (digits === undefined) {
    throw new KernelError('INVALID_ARGUMENTS', `"${clip(text)}" is not an address.`, {
      hint: looksLikeEnsName(text)
        ? 'Use resolveName for an ENS name.'
        : 'An address is 0x and 40 hexadecimal digits.',
    });
  }
  const address = getAddress(`0x${digits.toLowerCase()}`);
  const isMixedCase = /[a-f]/.test(digits) && /[A-F]/.test(digits);
  if (isMixedCase && address !== `0x${digits}`) {
    throw new KernelError('INVALID_ARGUMENTS', `The address 0x${digits} fails its checksum.`, {
      hint: 'It may hold a typo. Copy it again from its source.',
    });
  }
  return address;
}

/** An address, given as one or as an ENS name. */
export async function resolveAddress(text: string, chain: Chain): Promise<Address> {
  if (!looksLikeEnsName(text)) return parseAddress(text);
  const { addressOfName } = await import('./ens.js');
  return addressOfName(text, chain);
}

export function parseHash(text: string): Hash {
  const hash = text.trim().toLowerCase();
  if (/^0x[\da-f]{64}$/.test(hash)) return hash as Hash;
  throw new KernelError('INVALID_ARGUMENTS', `"${clip(text)}" is not a transaction hash.`, {
    hint: 'A hash is 0x and 64 hexadecimal digits.',
  });
}
