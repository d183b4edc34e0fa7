// The binary records that Evernode's hooks and hosts write to the ledger.
import { decodeAccountID, encodeAccountID } from 'ripple-address-codec';
import { Exact } from '../price.js';

/** The SHA-256 of "evernode.org|registry". */
export const NAMESPACE = '01EAF09326B4911554384121FF56FA8FECC215FDDE2EC35D9E59F2C53EC665A0';

export const ADDRESS_PREFIX = '45565203';
export const TOKEN_PREFIX = '45565202';

const key = (prefix: string, tail = ''): string => prefix + tail.padStart(56, '0');

export const STATE_KEYS = {
  evrIssuer: key('45565201', '01'),
  momentSize: key('45565201', '03'),
  heartbeatFrequency: key('45565201', '06'),
  hostCount: key('45565232'),
  momentBase: key('45565233'),
};

export const PARAMETER_NAMES = { event: key('45565201', '02'), data: key('45565201', '03') };

export const toHex = (value: Uint8Array | string): string =>
  Buffer.from(value).toString('hex').toUpperCase();

export const addressKeyOf = (address: string): string =>
  key(ADDRESS_PREFIX, toHex(decodeAccountID(address)));

export const addressInKey = (stateKey: string): string =>
  encodeAccountID(Buffer.from(stateKey.slice(24), 'hex'));

/** Xahau's decimal floating point, as plain decimal text. Undefined if it is not valid. */
export function decodeXfl(bits: bigint): string | undefined {
  if (bits <= 0n) return bits === 0n ? '0' : undefined;
  const sign = (bits >> 62n) & 1n ? '' : '-';
  const exponent = ((bits >> 54n) & 0xffn) - 97n;
  return new Exact(`${sign}${bits & ((1n << 54n) - 1n)}e${exponent}`).toFixed();
}

export interface AddressRecord {
  /** The key of the host's other record. */
  tokenKey: string;
  countryCode: string;
  maxInstances: number;
  activeInstances: number;
  lastHeartbeatIndex: number;
  version: string;
  hostReputation?: number;
  leaseAmount?: string;
}

export function decodeAddressRecord(data: Buffer): AddressRecord | undefined {
  if (data.length < 125) return undefined;
  return {
    tokenKey: TOKEN_PREFIX + toHex(data.subarray(4, 32)),
    countryCode: data.toString('utf8', 32, 34),
    maxInstances: data.readUInt32LE(84),
    activeInstances: data.readUInt32LE(88),
    lastHeartbeatIndex: Number(data.readBigUInt64LE(92)),
    version: data.subarray(100, 103).join('.'),
    hostReputation: data[125],
    leaseAmount: data.length >= 143 ? decodeXfl(data.readBigInt64LE(135)) : undefined,
  };
}

export interface TokenRecord {
  ramMb: number;
  diskMb: number;
}

export const decodeTokenRecord = (data: Buffer): TokenRecord | undefined =>
  data.length < 76 ? undefined : { ramMb: data.readUInt32LE(68), diskMb: data.readUInt32LE(72) };

/** The EVR a moment that a lease token's URI states. Undefined for any other URI. */
export function priceInUri(uri: string): string | undefined {
  const data = Buffer.from(Buffer.from(uri, 'hex').toString('latin1'), 'base64');
  if (data.toString('latin1', 0, 8) !== 'evrlease') return undefined;
  const offset = data.toString('latin1', 8, 11) === 'LTV' ? 31 : 26;
  return data.length < offset + 8 ? undefined : decodeXfl(data.readBigInt64BE(offset));
}
