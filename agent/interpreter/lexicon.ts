import { LRUCache } from 'lru-cache';
import { correct } from './spelling.js';
import { COINS, CURRENCIES, FAMILIES, OTHER_NETWORKS, VARIANTS } from './vocabulary/assets.js';
import type { NetworkFamily, Variant } from './vocabulary/assets.js';
import { CONCEPTS, type Concept } from './vocabulary/concepts.js';
import { NEUTRAL_WORDS } from './vocabulary/neutral.js';

/** Every sense of one word: "polygon" is a network and a coin. */
export interface Meaning {
  concepts: readonly Concept[];
  family?: NetworkFamily;
  variant?: Variant;
  isOtherNetwork?: boolean;
  coin?: string;
  currency?: string;
}

const meanings = new Map<string, Meaning>();

function define(words: string, { concepts = [], ...senses }: Partial<Meaning>): void {
  for (const word of words.trim().split(/\s+/)) {
    const known = meanings.get(word);
    meanings.set(word, {
      ...known,
      ...senses,
      concepts: [...(known?.concepts ?? []), ...concepts],
    });
  }
}

for (const [concept, words] of Object.entries(CONCEPTS)) {
  define(words, { concepts: [concept as Concept] });
}
for (const family of FAMILIES) define(family.words, { family });
for (const [variant, words] of Object.entries(VARIANTS)) {
  define(words, { variant: variant as Variant });
}
for (const [coin, words] of Object.entries(COINS)) define(words, { coin });
for (const [currency, words] of Object.entries(CURRENCIES)) define(words, { currency });
define(OTHER_NETWORKS, { isOtherNetwork: true });
define(NEUTRAL_WORDS, {});

// A typo is never read as a sign that the message is off topic.
const DISQUALIFYING: readonly Concept[] = ['everyday', 'prose', 'outOfScope', 'manipulation'];
const CORRECTIONS = [...meanings]
  .filter(([word]) => !word.includes('_'))
  .filter(([, { concepts }]) => !concepts.some((concept) => DISQUALIFYING.includes(concept)))
  .map(([word]) => word);

export const LONGEST_PHRASE = Math.max(...[...meanings.keys()].map((key) => key.split('_').length));

export const lookUp = (word: string): Meaning | undefined => meanings.get(word);

function correctWord(typed: string): string {
  const word = correct(typed, CORRECTIONS) ?? '';
  const { concepts = [], ...senses } = meanings.get(word) ?? {};
  const isNeutral = concepts.length === 0 && Object.keys(senses).length === 0;
  // To read "react" as "reach" gains nothing, and hides the word that the message is about.
  const changesALetter = [...typed].some((letter) => !word.includes(letter));
  return isNeutral && changesALetter && word.length < 7 ? '' : word;
}

/** Tokenizing asks about each word several times. */
const respelt = new LRUCache<string, string>({ max: 2000, memoMethod: correctWord });

export const respell = (word: string): string | undefined => respelt.memo(word) || undefined;
