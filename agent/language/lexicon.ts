import { stemmer } from 'stemmer';
import { fold } from './spelling.js';
import * as assets from './vocabulary/assets.js';
import {
  BACKGROUND,
  CONDITIONS,
  EVERYDAY,
  FILLER,
  OFF_TOPIC,
  SYNONYMS,
} from './vocabulary/words.js';

export interface Meaning {
  /** What it is ranked by. Filler has none. */
  term?: string;
  isCondition?: boolean;
  isOffTopic?: boolean;
  /** Off topic even in the description of a contract. */
  isEveryday?: boolean;
  family?: assets.NetworkFamily;
  variant?: string;
  isOtherNetwork?: boolean;
  coin?: string;
  currency?: string;
  country?: string;
}

export const wordsOf = (list: string): string[] => list.trim().split(/\s+/);

export const LEXICON = new Map<string, Meaning>();

function define(words: string, meaning: (word: string) => Meaning): void {
  for (const word of wordsOf(words)) LEXICON.set(word, { ...LEXICON.get(word), ...meaning(word) });
}

function defineGroups(groups: string, key: keyof Meaning): void {
  for (const group of groups.split(';')) define(group, () => ({ [key]: wordsOf(group)[0] }));
}

const countryNames = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
for (const country of LETTERS.flatMap((first) => LETTERS.map((second) => first + second))) {
  // A retired code, such as DD, has the name of its successor.
  const name = new Intl.Locale(`und-${country}`).region === country && countryNames.of(country);
  if (name) define(fold(name).replace(/\W+/g, '_'), () => ({ country }));
}
define('usa the_us america', () => ({ country: 'US' }));
define('uk britain england', () => ({ country: 'GB' }));
define(FILLER, () => ({}));
define(EVERYDAY, () => ({ isEveryday: true }));
define(`${OFF_TOPIC} ${EVERYDAY}`, (word) => ({ term: stemmer(word), isOffTopic: true }));
define(CONDITIONS, (word) => ({ term: stemmer(word), isCondition: true }));
define(BACKGROUND, (term) => ({ term }));
defineGroups(SYNONYMS, 'term');
for (const family of assets.FAMILIES) define(family.words, () => ({ family }));
for (const [variant, words] of Object.entries(assets.VARIANTS)) define(words, () => ({ variant }));
defineGroups(assets.COINS, 'coin');
defineGroups(assets.CURRENCIES, 'currency');
define(assets.OTHER_NETWORKS, () => ({ isOtherNetwork: true }));

const TERM_BY_STEM = new Map(
  [...LEXICON].flatMap(([word, { term }]) => (term ? [[stemmer(word), term] as const] : [])),
);

export const termOf = (word: string): string =>
  LEXICON.get(word)?.term ?? TERM_BY_STEM.get(stemmer(word)) ?? stemmer(word);

/** The terms of a name such as `min_ram_mb` or `getBalance`. */
export const termsOfName = (name: string): string[] =>
  name
    .split(/[\s_-]+|(?<=[a-z])(?=[A-Z])/)
    .map(fold)
    .filter((word) => LEXICON.get(word)?.term ?? LEXICON.get(word)?.coin ?? !LEXICON.has(word))
    .map(termOf);

export const BACKGROUND_TERMS = new Set(wordsOf(BACKGROUND).map(termOf));
