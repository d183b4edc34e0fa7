import type { Secret } from '../../core/index.js';
import { libraries } from '../load-libraries.js';
import { matches } from '../matches.js';
import { looksRandom } from '../shapes.js';

const SEED = /(?:(?<![A-Za-z\d])|(?<=%[\dA-F]{2}))s[1-9A-HJ-NP-Za-km-z]{26,31}(?![A-Za-z\d])/g;
const CUT_SEED = /(?<![A-Za-z\d])s[1-9A-HJ-NP-Za-km-z]{11,25}(?=…)/g;
const BASE64_EDGE = /[+/][A-Za-z\d+/]|[A-Za-z\d+/][+/]/;
/** The key of the genesis account is public, and libraries carry it as an example. */
export const GENESIS_SEED = 'snoPBrXtMeMyMHUVTgbuqAfg1SUTb';

function hasChecksum(seed: string): boolean {
  try {
    return libraries().decodeSeed(seed).bytes.length > 0;
  } catch {
    return false;
  }
}

/** A seed with a typo, or with its end cut off, is still nearly the seed. */
export function* xahauSeeds(text: string): Iterable<Secret> {
  for (const pattern of text.includes('…') ? [SEED, CUT_SEED] : [SEED]) {
    for (const { 0: seed, index: start } of matches(text, pattern)) {
      const end = start + seed.length;
      const edges = `${text.slice(Math.max(0, start - 2), start)} ${text.slice(end, end + 2)}`;
      const isNearlyOne = /^s(?:Ed|[anpsh])/.test(seed) && !BASE64_EDGE.test(edges);
      if (seed !== GENESIS_SEED && ((isNearlyOne && looksRandom(seed)) || hasChecksum(seed))) {
        yield { kind: 'a Xahau account secret', start, end };
      }
    }
  }
}

const ROWS = 8;
const ROW = /(?<![\da-f]{2}|\d)(?:\d{48}|\d{6})(?!\d|[\da-f]{2})/gi;
const MAX_GAP = 16;

/** XLS-12: five digits for 16 bits, then a check digit that depends on the row's place. */
function isRow(digits: string, place: number): boolean {
  const value = Number(digits.slice(0, 5));
  return value <= 0xffff && (value * (place * 2 + 1)) % 9 === Number(digits[5]);
}

export function* secretNumbers(text: string): Iterable<Secret> {
  let rows: { digits: string; start: number }[] = [];
  for (const { 0: found, index } of matches(text, ROW)) {
    for (let offset = 0; offset < found.length; offset += 6) {
      const start = index + offset;
      if (start - (rows.at(-1)?.start ?? start) > 6 + MAX_GAP) rows = [];
      if (rows.push({ digits: found.slice(offset, offset + 6), start }) > ROWS) rows.shift();
      const valid = rows.filter(({ digits }, place) => isRow(digits, place));
      // One row may hold a typo. Round amounts pass the check by being multiples of nine.
      const distinct = new Set(valid.map(({ digits }) => digits)).size;
      const round = valid.filter(({ digits }) => digits.endsWith('000')).length;
      if (rows.length === ROWS && distinct >= ROWS - 1 && round < ROWS / 2) {
        yield { kind: 'a set of secret numbers', start: rows[0]?.start ?? start, end: start + 6 };
      }
    }
  }
}
