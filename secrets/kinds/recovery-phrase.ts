import type { Secret } from '../../core/index.js';
import { libraries } from '../load-libraries.js';
import { matches } from '../matches.js';

const SHORTEST = 12;
const LONGEST = 24;
const SHORTEST_WHEN_CUT = 7;
// Between words: spaces, commas, quotes, bullets, comment marks and numbering.
const GAP = String.raw`[\s\d,.;:)"'\x60\\/*#+|%_-]{1,24}`;
const ROW_OF_WORDS = new RegExp(
  String.raw`(?<![a-z])[a-z]{3,8}(?:${GAP}[a-z]{3,8}(?![a-z])){${SHORTEST_WHEN_CUT - 1},2000}`,
  'gi',
);
const CUT = /^[\s,]?[a-z]{0,2}…/i;

interface Word {
  text: string;
  start: number;
  end: number;
}

let listed: ReadonlySet<string> | undefined;
const isListed = ({ text }: Word): boolean => (listed ??= new Set(libraries().wordlist)).has(text);

/** The word list itself, as wallet libraries carry it. */
const isAlphabetical = (words: readonly Word[]): boolean =>
  words.filter(({ text }, at) => text > (words[at - 1]?.text ?? '')).length > words.length * 0.9;

const isVaried = (words: readonly Word[]): boolean =>
  new Set(words.map(({ text }) => text)).size >= Math.min(words.length * 0.7, SHORTEST);

/** `slack` words at each end may belong to the sentence around the phrase. */
function passesChecksum(words: readonly Word[], slack: number): boolean {
  const { validateMnemonic, wordlist } = libraries();
  if (words.length > LONGEST + 2 * slack) return false;
  const texts = words.map(({ text }) => text);
  const trims = Array.from({ length: slack + 1 }, (_, count) => count);
  return trims.some((head) =>
    trims.some((tail) =>
      validateMnemonic(texts.slice(head, texts.length - tail).join(' '), wordlist),
    ),
  );
}

/** What stands between most of the words, without spaces and numbering. */
function usualGap(text: string, words: readonly Word[]): string | undefined {
  const gaps = words
    .slice(1)
    .map(({ start }, at) => text.slice(words[at]?.end, start).replace(/[\s\\]|\d+[.):]?/g, ''));
  const middle = gaps.toSorted()[gaps.length >> 1];
  return gaps.filter((gap) => gap === middle).length >= gaps.length * 0.66 ? middle : undefined;
}

/** The unbroken runs of listed words. */
function runsIn(words: readonly Word[]): Word[][] {
  const runs: Word[][] = [[]];
  for (const word of words) {
    if (isListed(word)) runs.at(-1)?.push(word);
    else runs.push([]);
  }
  return runs;
}

function spanOf(words: readonly Word[]): Secret {
  return { kind: 'a recovery phrase', start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 };
}

function isPhrase(text: string, words: readonly Word[]): boolean {
  if (words.length < SHORTEST_WHEN_CUT) return false;
  const { end } = spanOf(words);
  const isCut = /^[\s,]?[a-z]{0,8}…/i.test(text.slice(end, end + 10));
  if ((words.length < SHORTEST && !isCut) || isAlphabetical(words)) return false;
  const gap = usualGap(text, words);
  if (gap === undefined) return false;
  // Code is full of lists of short words, so one in quotes must pass the checksum too.
  if (isVaried(words)) return !/["'`|]/.test(gap) || passesChecksum(words, 1);
  // Development wallets repeat one word. So does a list of `true` and `false`.
  return gap === '' && passesChecksum(words, 3);
}

/** Twelve words with only spaces between them, of which one is misspelt. */
function isMistyped(text: string, words: readonly Word[]): boolean {
  const { start, end } = spanOf(words);
  return (
    words.length >= SHORTEST &&
    /^[a-z ]+$/.test(text.slice(start, end)) &&
    new Set(words.map((word) => word.text)).size >= SHORTEST - 1 &&
    !isAlphabetical(words)
  );
}

/** BIP-39, in English. */
export function* recoveryPhrases(text: string): Iterable<Secret> {
  for (const { 0: row, index } of matches(text, ROW_OF_WORDS)) {
    const words = matches(row, /[a-z]+/gi).map(({ 0: word, index: at }) => ({
      text: word.toLowerCase(),
      start: index + at,
      end: index + at + word.length,
    }));
    const rowEnd = index + row.length;
    if (words.length < SHORTEST && !CUT.test(text.slice(rowEnd, rowEnd + 4))) continue;
    let place = 0;
    let before: Word[] = [];
    for (const run of runsIn(words)) {
      const joined = words.slice(place - before.length - 1, place + run.length);
      // In a long list of common words, twelve in a row may be listed by chance.
      const isAmongMany = words.length > run.length + SHORTEST && run.length < LONGEST;
      if (isPhrase(text, run) && (!isAmongMany || passesChecksum(run, 3))) yield spanOf(run);
      const isBroken =
        place > 0 &&
        words.length < joined.length + SHORTEST &&
        Math.max(before.length, run.length) < SHORTEST;
      if (isBroken && isMistyped(text, joined)) yield spanOf(joined);
      place += run.length + 1;
      before = run;
    }
  }
}
