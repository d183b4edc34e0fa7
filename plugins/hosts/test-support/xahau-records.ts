// Writes what Evernode's hooks and hosts write. It shares no code with the product's decoders.
import { createHash } from 'node:crypto';
import { Decimal } from 'decimal.js';

export const hex = (value) => Buffer.from(value).toString('hex').toUpperCase();
export const digest = (text) => createHash('sha256').update(String(text)).digest();
export const stateKey = (prefix, tail = '') => `455652${prefix}${tail.padStart(56, '0')}`;

export const NAMESPACE = hex(digest('evernode.org|registry'));

export function xfl(text) {
  const value = new Decimal(text);
  if (value.isZero()) return 0n;
  const [digits, exponent] = value.abs().toExponential(15).replace('.', '').split('e');
  const sign = value.isPositive() ? 1n << 62n : 0n;
  return sign | (BigInt(Number(exponent) - 15 + 97) << 54n) | BigInt(digits);
}

export function littleEndian(value, bytes) {
  const data = Buffer.alloc(8);
  data.writeBigUInt64LE(BigInt(value));
  return data.subarray(0, bytes);
}

export function addressRecord(tokenId, host) {
  const data = Buffer.alloc(143);
  tokenId.copy(data);
  data.write(host.country, 32, 2);
  data.writeUInt32LE(host.slots, 84);
  data.writeUInt32LE(host.used, 88);
  data.writeBigUInt64LE(BigInt(host.heartbeat), 92);
  data.set([0, 12, 1], 100);
  data.set([host.reputation, 1], 125);
  data.writeBigInt64LE(xfl(host.claimedPrice), 135);
  return data.subarray(0, host.recordBytes);
}

export function tokenRecord(accountId, { ramMb, diskMb }) {
  const data = Buffer.alloc(124);
  accountId.copy(data);
  data.write('EPYC', 20);
  data.writeUInt32LE(ramMb, 68);
  data.writeUInt32LE(diskMb, 72);
  return data;
}

export function leaseUri(price, identifier, { isOld = false } = {}) {
  const rest = Buffer.alloc(47);
  rest.writeBigInt64BE(xfl(price), 18);
  rest.writeUInt32BE(identifier, 26);
  const parts = isOld ? ['evrlease', rest.subarray(0, 30)] : ['evrleaseLTV\0\x01', rest];
  return hex(Buffer.concat(parts.map((part) => Buffer.from(part))).toString('base64'));
}

export const eventParameters = (event, subject) =>
  [
    [stateKey('01', '02'), hex(event)],
    [stateKey('01', '03'), subject],
  ]
    .filter(([, value]) => value)
    .map(([HookParameterName, HookParameterValue]) => ({
      HookParameter: { HookParameterName, HookParameterValue },
    }));
