import { clip, z } from '../../core/index.js';
import { readFlag } from '../hotpocket/index.js';

export const MAX_REPUTATION = 255;
/** Where a new host starts, and what it must keep to earn rewards. */
export const GOOD_REPUTATION = 200;

const DECIMAL = /^-?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Makes text that a host's operator wrote fit to show: one short line, with nothing hidden. */
export function cleanText(value: unknown, maxLength: number): string | undefined {
  if (typeof value !== 'string') return undefined;
  const visible = value.slice(0, maxLength * 4).replace(/[\p{C}\s]+/gu, ' ');
  return clip(visible.trim(), maxLength).replace(/\p{Surrogate}/gu, '') || undefined;
}

function toNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  const text = typeof value === 'string' && value.length <= 64 ? value.trim() : '';
  return DECIMAL.test(text) ? Number(text) : NaN;
}

// A field that cannot be read is left out, never taken for 0 or allowed to fail the whole host.
const lenient = <T extends z.ZodType>(
  type: T,
  read: (value: unknown) => z.output<T> | undefined,
): z.ZodOptional<z.ZodType<z.output<T> | undefined>> =>
  z.preprocess(read, type.optional()).optional();

const numberWithin = (min: number, max: number): z.ZodOptional<z.ZodType<number | undefined>> =>
  lenient(z.number(), (value) => {
    const number = toNumber(value);
    return number >= min && number <= max ? number : undefined;
  });

const textLike = (pattern: RegExp): z.ZodOptional<z.ZodType<string | undefined>> =>
  lenient(z.string(), (value) =>
    typeof value === 'string' && pattern.test(value.trim()) ? value.trim() : undefined,
  );

const quantity = numberWithin(0, Number.MAX_SAFE_INTEGER);

const flag = lenient(z.number(), readFlag);

/** The ISO code, in which the United Kingdom is GB. */
export const countryCodeOf = (value: unknown): string | undefined =>
  typeof value === 'string' && /^[a-z]{2}$/i.test(value.trim())
    ? value.trim().toUpperCase().replace('UK', 'GB')
    : undefined;

/** Reads a caller's host and a row from OnLedger alike. */
export const hostSchema = z.object({
  address: z.preprocess((value) => cleanText(value, 64) ?? value, z.string().trim().min(1)),
  countryCode: lenient(z.string(), countryCodeOf),
  leaseAmount: quantity.describe('EVR per moment'),
  leaseDrops: quantity.describe('Millionths of an EVR per moment, rounded'),
  // The registry gives a negative count when a host lowers its total below what it has leased.
  availableInstances: numberWithin(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  activeInstances: quantity,
  maxInstances: quantity,
  hostReputation: numberWithin(0, MAX_REPUTATION).describe('0 to 255'),
  ramMb: quantity.describe('Of the whole host, swap included'),
  diskMb: quantity.describe('Of the whole host'),
  version: textLike(/^[\w.+-]{1,24}$/),
  domain: textLike(/^[\w.:-]{1,253}$/),
  asnOrg: lenient(z.string(), (value) => cleanText(value, 64)).describe('Network operator'),
  hostingType: textLike(/^[\w-]{1,24}$/),
  active: flag,
  flagged: flag,
  lastHeartbeatIndex: quantity.describe('Unix seconds'),
  lastHeartbeatTime: quantity.describe('Unix milliseconds'),
});

export type Host = z.output<typeof hostSchema>;

export function freeSlots(host: Host): number | undefined {
  const { availableInstances, maxInstances, activeInstances } = host;
  if (availableInstances !== undefined) return availableInstances;
  if (maxInstances === undefined || activeInstances === undefined) return undefined;
  return maxInstances - activeInstances;
}

/** True if the address can go into a URL or a hosts file as it is. */
export const isPlainAddress = (address: string): boolean => /^[\w-]{1,64}$/.test(address);

/** Drops the keys of unknown values, at every depth. */
export const withoutUnknowns = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;
