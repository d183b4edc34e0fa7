import { check, integer, isPublicKey, publicKey, type Reader } from './fields.js';
import { decodeAddress } from './money/address.js';

export const MAX_DROPS: bigint = 10n ** 17n;
const ADDRESS = 'a Xahau address (r... or X...) with a valid checksum';

/** A number past 2^53 is refused: it lost digits before it got here. */
export function drops(value: unknown, name: string): bigint {
  const digits = Number.isSafeInteger(value) ? String(value) : value;
  const amount = typeof digits === 'string' && /^\d{1,18}$/.test(digits) ? BigInt(digits) : 0n;
  const expected = `whole drops from 1 to ${MAX_DROPS}, best sent as a string`;
  check(amount >= 1n && amount <= MAX_DROPS, name, expected);
  return amount;
}

export function address(value: unknown, name: string): string {
  check(typeof value === 'string' && decodeAddress(value.trim()), name, ADDRESS);
  return value.trim();
}

/** An address, which is paid on Xahau, or a user's public key, whose balance is credited. */
export function payee(value: unknown, name: string): string {
  if (isPublicKey(value)) return publicKey(value, name);
  const expected = `${ADDRESS}, or a HotPocket public key`;
  check(typeof value === 'string' && decodeAddress(value.trim()), name, expected);
  return value.trim();
}

export function txHash(value: unknown, name: string): string {
  const expected = 'a transaction hash of 64 hex digits';
  check(typeof value === 'string' && /^[0-9a-f]{64}$/i.test(value.trim()), name, expected);
  return value.trim().toUpperCase();
}

export const destinationTag: Reader<number> = integer(0, 0xffffffff);
