import type { ErrorEntry, ErrorKind } from './extension-point.js';
import { foldCase, squeeze, type Log } from './log.js';

export interface Hit {
  entry: ErrorEntry;
  start: number;
  end: number;
}

const PRECEDENCE: Record<ErrorKind, number> = { cause: 0, symptom: 1, fallback: 2 };

export const kindOf = (entry: ErrorEntry): ErrorKind => entry.kind ?? 'cause';

const splitsWord = (text: string, offset: number): boolean =>
  offset > 0 && /^\w\w/.test(text.slice(offset - 1, offset + 1));

function* findText({ folded }: Log, text: string): Generator<[number, number]> {
  const needle = foldCase(squeeze(text));
  for (let at = folded.indexOf(needle); at >= 0; at = folded.indexOf(needle, at + needle.length)) {
    const end = at + needle.length;
    if (!splitsWord(folded, at) && !splitsWord(folded, end)) yield [at, end];
  }
}

function* findPattern({ text }: Log, pattern: RegExp): Generator<[number, number]> {
  const everywhere = new RegExp(pattern, `${pattern.flags.replace(/[gy]/g, '')}g`);
  for (const { index, 0: found } of text.matchAll(everywhere)) {
    if (found !== '') yield [index, index + found.length];
  }
}

function hitsOf(log: Log, entry: ErrorEntry): Hit[] {
  return entry.match
    .flatMap((each) => [
      ...(typeof each === 'string' ? findText(log, each) : findPattern(log, each)),
    ])
    .map(([start, end]) => ({ entry, start, end }));
}

export interface Matches {
  /** In the order of the log. */
  hits: Hit[];
  /** 1 for each character of the log's text that a hit covers. */
  covered: Uint8Array;
}

/** Where entries compete for the same text, the more certain wins, then the longer, then the later. */
export function match(log: Log, entries: readonly ErrorEntry[]): Matches {
  const covered = new Uint8Array(log.text.length);
  const candidates = entries
    .toReversed()
    .flatMap((entry) => hitsOf(log, entry))
    .sort(
      (a, b) =>
        PRECEDENCE[kindOf(a.entry)] - PRECEDENCE[kindOf(b.entry)] ||
        b.end - b.start - (a.end - a.start),
    );
  const hits: Hit[] = [];
  for (const hit of candidates) {
    if (covered.subarray(hit.start, hit.end).includes(1)) continue;
    covered.fill(1, hit.start, hit.end);
    hits.push(hit);
  }
  return { hits: hits.sort((a, b) => a.start - b.start), covered };
}
