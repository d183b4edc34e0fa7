// Xahau addresses, checked by checksum. Written out here so that the contract needs no package.
import { createHash } from 'node:crypto';

export interface Target {
  destination: string;
  tag?: number | undefined;
}

const ALPHABET = 'rpshnaf39wBUDNEGHJKLM4PQRST7VWXYZ2bcdeCg65jkm8oFqi1tuvAxyz';
const X_ADDRESS_PREFIXES = ['0544', '0493'];

const sha256 = (bytes: Buffer): Buffer => createHash('sha256').update(bytes).digest();
const checksumOf = (bytes: Buffer): Buffer => sha256(sha256(bytes)).subarray(0, 4);

function decodeChecked(text: string): Buffer | undefined {
  let number = 0n;
  for (const letter of text) {
    if (!ALPHABET.includes(letter)) return undefined;
    number = number * 58n + BigInt(ALPHABET.indexOf(letter));
  }
  const digits = number.toString(16);
  // Each leading "r" stands for a zero byte.
  const zeros = '00'.repeat(text.length - text.replace(/^r+/, '').length);
  const bytes = Buffer.from(zeros + (digits.length % 2 ? '0' : '') + digits, 'hex');
  const payload = bytes.subarray(0, -4);
  return checksumOf(payload).equals(bytes.subarray(-4)) ? payload : undefined;
}

export function encodeClassic(accountId: Buffer): string {
  const payload = Buffer.concat([Buffer.from([0]), accountId]);
  const hex = Buffer.concat([payload, checksumOf(payload)]).toString('hex');
  let text = '';
  for (let number = BigInt(`0x${hex}`); number > 0n; number /= 58n) {
    text = ALPHABET[Number(number % 58n)] + text;
  }
  return 'r'.repeat((hex.length - hex.replace(/^(00)+/, '').length) / 2) + text;
}

/** The 20 bytes of a classic address that is known to be valid. */
export function accountIdOf(address: string): Buffer {
  return (decodeChecked(address) as Buffer).subarray(1);
}

/** Reads a classic address or an X-address. */
export function decodeAddress(text: unknown): Target | undefined {
  if (typeof text !== 'string' || text.length > 50) return undefined;
  const payload = decodeChecked(text);
  if (payload?.length === 21 && payload[0] === 0) return { destination: text };
  if (payload?.length !== 31 || !X_ADDRESS_PREFIXES.includes(payload.toString('hex', 0, 2))) {
    return undefined;
  }
  const destination = encodeClassic(payload.subarray(2, 22));
  const tag = payload.readUInt32LE(23);
  if (payload.readUInt32LE(27) !== 0) return undefined;
  if (payload[22] === 1) return { destination, tag };
  return payload[22] === 0 && tag === 0 ? { destination } : undefined;
}

/** One text for each party that can be paid: an address that many share has a party for each tag. */
export function partyOf({ destination, tag }: Target): string {
  return tag === undefined ? destination : `${destination}:${tag}`;
}
