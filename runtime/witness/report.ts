// The input in which a node says what it saw.
import { createHash } from 'node:crypto';
import type { NodeKeys } from '../contract.js';
import { parseObject } from '../request.js';
import { isSignedBy, signText } from '../port/keys.js';
import type { Request } from './requests.js';

export const MAX_VALUE_BYTES: number = 64 * 1024;
export const MAX_REPORT_BYTES: number = 4 * MAX_VALUE_BYTES;
const START = '{"witness":';

export type Sighting = [subject: string, value: unknown];

/** Binds a report to one request of one contract, so that it answers no other state's. */
export function subjectOf(contractId: string, request: Request): string {
  const hash = createHash('sha256').update(JSON.stringify([contractId, request]));
  return `${request.number}:${hash.digest('hex')}`;
}

// A node signs any stranger's challenge, followed by the contract's id and version. This text ends
// otherwise, so that such a signature never passes for a report.
const signedText = (seen: unknown): string => `witness/1\n${JSON.stringify(seen)}\n`;

export function writeReport(keys: NodeKeys, seen: Sighting[]): string {
  return JSON.stringify({ witness: keys.publicKey, seen, sig: signText(keys, signedText(seen)) });
}

export function looksLikeReport(bytes: Buffer): boolean {
  return bytes.length <= MAX_REPORT_BYTES && bytes.toString('utf8', 0, START.length) === START;
}

/** Undefined unless a member of the UNL signed it. */
export function readReport(
  bytes: Buffer,
  unl: string[],
): { node: string; seen: Sighting[] } | undefined {
  const { witness: node, seen, sig } = parseObject(bytes.toString()) ?? {};
  if (typeof node !== 'string' || !unl.includes(node) || typeof sig !== 'string') return undefined;
  try {
    if (!Array.isArray(seen) || !isSignedBy(node, signedText(seen), sig)) return undefined;
  } catch {
    return undefined;
  }
  const isSighting = (item: unknown): boolean =>
    Array.isArray(item) &&
    item.length === 2 &&
    Buffer.byteLength(JSON.stringify(item[1])) <= MAX_VALUE_BYTES;
  return { node, seen: seen.filter(isSighting) };
}
