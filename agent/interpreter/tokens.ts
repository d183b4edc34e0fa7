import { LONGEST_PHRASE, lookUp, respell, type Meaning } from './lexicon.js';
import { fold } from './spelling.js';
import type { Concept } from './vocabulary/concepts.js';

const PATTERNS = {
  list: /\[.*\]/u,
  quoted: /"[^"]*"|“[^”]*”|«[^»]*»|`[^`]+`|(?<![\p{L}\d])['‘][^'’]+['’](?![\p{L}\d])/u,
  hash: /0x[\da-f]{64}(?![\p{L}\d])/u,
  address: /0x[\da-f]{40}(?![\p{L}\d])/u,
  /** Hex of any other length, such as a shortened address. */
  hex: /0x[\p{L}\d]*(?:(?:\.{2,}|…)[\da-f]*)?/u,
  ens: /(?<![\p{L}\d-])(?=[\d-]{0,63}\p{L})[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63}){0,4}\.eth(?![\p{L}\d])/u,
  number:
    /(?:(?<![\p{L}\d])[-−])?(?:\d+(?:[.,'’_]\d+)*|(?<![\p{L}.])\.\d+)(?:e[+-]?\d+)?(?:st|nd|rd|th)?/u,
  word: /[\p{L}_][\p{L}\p{M}\d_]*(?:['’](?:s|t|m|d|ve|ll|re)(?!\p{L}))?|[$€£¥₹]/u,
  mark: /[.,;?!&+\n()%/]/u,
};

export type TokenKind = keyof typeof PATTERNS;

export interface Token extends Meaning {
  kind: TokenKind;
  /** As typed; for quoted text, without the quotes. */
  raw: string;
  /** The vocabulary's spelling. */
  word: string;
  /** `typo` is a word that had to be respelt. */
  spelling: 'known' | 'typo' | 'unknown';
  start: number;
}

const KINDS = Object.keys(PATTERNS) as TokenKind[];
const TOKEN = new RegExp(KINDS.map((kind) => `(${PATTERNS[kind].source})`).join('|'), 'giu');

export const is = (token: Token | undefined, ...concepts: Concept[]): boolean =>
  token !== undefined && concepts.some((concept) => token.concepts.includes(concept));

/** camelCase, PascalCase with two humps, or snake_case: a name from code, not a word. */
export const isIdentifier = ({ kind, raw }: Token): boolean =>
  kind === 'word' && /\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}|\p{L}_\p{L}/u.test(raw);

function scan(text: string): Token[] {
  return [...text.matchAll(TOKEN)].map((match) => {
    const kind = KINDS.find((_, group) => match[group + 1] !== undefined) ?? 'mark';
    const raw = kind === 'quoted' ? match[0].slice(1, -1) : match[0];
    return { kind, raw, word: fold(raw), spelling: 'known', start: match.index, concepts: [] };
  });
}

/** The longest run of words at the start that is a phrase, or one word split by a stray space. */
function readPhrase(words: readonly Token[]): { word: string; length: number } | undefined {
  for (let length = words.length; length > 1; length--) {
    const run = words.slice(0, length);
    if (run.some(({ kind }) => kind !== 'word')) continue;
    const parts = run.map(({ word }) => (lookUp(word) ? word : (respell(word) ?? word)));
    if (lookUp(parts.join('_'))) return { word: parts.join('_'), length };
    const joined = run.map(({ word }) => word).join('');
    const isSplit = length === 2 && run.some(({ word }) => !lookUp(word));
    if (isSplit && joined.length > 4 && lookUp(joined)) return { word: joined, length };
  }
  return undefined;
}

function readWord(token: Token): Token {
  const word = lookUp(token.word) ? token.word : token.word.replace(/s$/, '');
  if (lookUp(word)) return { ...token, ...lookUp(word), word };
  const stem = token.word.replace(/(ing|ed|ly)$/, '');
  const isInflected =
    stem.length > 3 && stem !== token.word && (lookUp(stem) ?? lookUp(`${stem}e`));
  if (isInflected && !isInflected.concepts.includes('outOfScope')) return token;
  const respelt = isIdentifier(token) ? undefined : respell(token.word);
  return respelt
    ? { ...token, ...lookUp(respelt), word: respelt, spelling: 'typo' }
    : { ...token, spelling: 'unknown' };
}

export function tokenize(text: string): Token[] {
  const scanned = scan(text);
  const tokens: Token[] = [];
  for (let index = 0; index < scanned.length;) {
    const run = scanned.slice(index, index + LONGEST_PHRASE);
    const [first] = run as [Token];
    const phrase = readPhrase(run);
    if (phrase) {
      const raw = run.slice(0, phrase.length).map((token) => token.raw);
      tokens.push({ ...first, ...lookUp(phrase.word), word: phrase.word, raw: raw.join(' ') });
    } else {
      tokens.push(first.kind === 'word' ? readWord(first) : first);
    }
    index += phrase?.length ?? 1;
  }
  return tokens;
}
