// A bundle is one line of JSON, [[name, size], …], and then the files in that order. It holds no
// time and is not compressed, so the same files give the same hash on any machine.
import { createHash } from 'node:crypto';
import { OVERRIDE_FILE } from '../config.js';
import { ensure } from '../errors.js';

export type Files = Map<string, Buffer>;

export const ENTRY = 'index.js';
export const MAX_BUNDLE_BYTES: number = 8 * 1024 * 1024;
const MAX_FILES = 1000;
const NAME = /^(?=.{1,200}$)[\w@][\w@ .+-]*(?:\/[\w@][\w@ .+-]*)*$/;
/** The runtime's own files, and those on which HotPocket acts. */
const RESERVED =
  /^(?:(?:state|ledger|journal|import)\.(?:json|tmp|sqlite)|post_exec\.sh|store|release|release-export)(?:\/|$)/i;

export function sha256(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('hex');
}

export function isScript(name: string): boolean {
  return /\.[cm]?[jt]s$/i.test(name);
}

/** Scripts, and the files that decide how they start. A release's stay inside its bundle. */
export function isCode(name: string): boolean {
  return isScript(name) || name === OVERRIDE_FILE || /(^|\/)package\.json$/.test(name);
}

export function isReserved(name: string): boolean {
  return RESERVED.test(name);
}

export function pack(files: Files): Buffer {
  const sorted = [...files].sort(([a], [b]) => (a < b ? -1 : 1));
  const listing = JSON.stringify(sorted.map(([name, bytes]) => [name, bytes.length]));
  return Buffer.concat([Buffer.from(`${listing}\n`), ...sorted.map(([, bytes]) => bytes)]);
}

function listingOf(text: string): [name: string, size: number][] {
  try {
    const listing: [string, number][] = JSON.parse(text);
    const isRight = ([name, size]: [string, number]): boolean =>
      typeof name === 'string' && Number.isInteger(size) && size >= 0;
    return listing.every(isRight) ? listing : [];
  } catch {
    return [];
  }
}

/** Refuses all but what `pack` makes of a contract, so no two readers can see different files. */
export function unpack(bundle: Buffer): Files {
  const files: Files = new Map();
  let at = bundle.indexOf('\n') + 1;
  const listing = listingOf(bundle.toString('utf8', 0, at));
  ensure(listing.length <= MAX_FILES, 'bad-bundle', `A bundle may hold ${MAX_FILES} files.`);
  for (const [name, size] of listing) {
    const shown = JSON.stringify(name.slice(0, 200));
    const rule = 'Use up to 200 letters, digits, spaces and _ @ . + -, and no hidden file.';
    ensure(NAME.test(name), 'bad-bundle', `A bundle cannot hold the name ${shown}. ${rule}`);
    ensure(!isReserved(name), 'bad-bundle', `A bundle cannot hold ${shown}: the state keeps it.`);
    files.set(name, bundle.subarray(at, at + size));
    at += size;
  }
  ensure(pack(files).equals(bundle), 'bad-bundle', 'These bytes are not a bundle.');
  ensure(files.has(ENTRY), 'bad-bundle', `A bundle needs an ${ENTRY}.`);
  return files;
}
