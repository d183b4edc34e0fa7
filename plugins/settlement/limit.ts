import { clip, KernelError } from '../../core/index.js';

const MAX_LIMIT = 2n ** 64n - 1n;
const DROPS_PER_XAH = 1_000_000n;

function refuse(problem: string, hint: string): never {
  throw new KernelError('INVALID_ARGUMENTS', `limit_drops ${problem}.`, { hint });
}

/** Reads the guardrail's limit without ever passing it through a float. */
export function parseLimit(given: number | string): bigint {
  if (typeof given === 'number' && given > Number.MAX_SAFE_INTEGER) {
    refuse(
      'is a number of 2^53 or more, which JSON may already have rounded',
      'Pass it as a string of digits, such as "10000000000000001".',
    );
  }
  const text = String(given).trim();
  if (!/^\d+$/.test(text)) {
    refuse(
      `must be a whole number of drops, 0 or more, not ${clip(JSON.stringify(given))}`,
      '1 XAH is 1000000 drops. Use digits only.',
    );
  }
  const limit = BigInt(text);
  if (limit > MAX_LIMIT) {
    refuse(`${clip(text)} does not fit the Hook's 8 bytes`, `The most is ${MAX_LIMIT}.`);
  }
  return limit;
}

/** LIM as the Hook reads it: 8 bytes, big-endian, without an Amount's flag bits. */
export function encodeLimit(limit: bigint): string {
  return limit.toString(16).toUpperCase().padStart(16, '0');
}

export function formatXah(drops: bigint): string {
  const fraction = String(drops % DROPS_PER_XAH)
    .padStart(6, '0')
    .replace(/0+$/, '');
  return `${drops / DROPS_PER_XAH}${fraction && `.${fraction}`} XAH`;
}
