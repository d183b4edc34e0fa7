import type { Decimal } from 'decimal.js';
import { BACKGROUND_TERMS, LEXICON, termOf, type Meaning } from './lexicon.js';
import { correct, fold } from './spelling.js';

const PATTERNS = {
  json: /\{.*?\}(?=[^{}]*(?:\{|$))|\[.*\]/su,
  quoted: /"[^"]*"|“[^”]*”|(?<!\w)'[^']+'(?!\w)/u,
  url: /(?:[wW][sS]{1,2}|https?):\/\/[^\s,;]*[^\s,;.?!:)"']|(?:localhost|[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}):\d{2,5}\b/u,
  date: /\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?(?:Z|[+-]\d\d:\d\d)?)?/u,
  hash: /0x[\da-fA-F]{64}\b/u,
  address: /0x[\da-fA-F]{40}\b/u,
  hex: /0x\w*(?:(?:\.{2,}|…)\w*)?/u,
  ens: /[\w-]{1,63}(?:\.[\w-]{1,63}){0,4}\.eth\b/u,
  xahau: /r(?=\w*[A-Z\d])[1-9A-HJ-NP-Za-km-z]{24,34}\b/u,
  word: /\d(?:st|nd|rd|th)\b|[ldLD](?=['’]\p{L})|\p{L}[\p{L}\p{M}\d_'’]*(?:\.(?:sol|[cm]?[jt]s)\b)?|[$€£¥₹&~≈±%/+*#<>]/u,
  number:
    /(?:(?<![\p{L}\d])[-−–]|(?<=\b(?:at|of|send) )[-−–] )?(?:(?<![\p{L}.,])[.,])?\d+(?:[.,_'’]\d+|\s\d{3}(?!\w))*(?:[eE][-+]?\d+)?/u,
  mark: /[,;.?!:=()\n]/u,
  // Digits and signs of other scripts, such as ½, must not pass unseen.
  other: /[\p{N}\p{Sc}\p{Sm}]+/u,
};
const KINDS = Object.keys(PATTERNS) as (keyof typeof PATTERNS)[];
const TOKEN = new RegExp(
  KINDS.map((kind) => `(?<${kind}>${PATTERNS[kind].source})`).join('|'),
  'gsu',
);
const LONGEST_PHRASE = 5;
/** The rest of a longer text is one token, which only a field for free text takes. */
const MAX_TOKENS = 150;

export interface Token extends Meaning {
  kind: (typeof KINDS)[number];
  raw: string;
  start: number;
  end: number;
  /** Folded, and respelled if it was a slip. */
  word: string;
  isUnknown?: boolean;
  /** Written as the name of a contract or a project would be. */
  isName?: boolean;
  /** Written as a call to a function would be. */
  isCall?: boolean;
  network?: string;
  /** A number's exact value, or a duration's in milliseconds. Absent if it cannot be known. */
  value?: Decimal;
  /** "1,000" and "1.500" mean different things in different countries. */
  hasDoubtfulSeparator?: boolean;
  isDuration?: boolean;
  /** For a rate: its period, in milliseconds. */
  per?: Decimal;
}

/** The words of the tools' own texts, and their terms. */
export type Glossary = ReadonlySet<string>;

export const is = (token: Token | undefined, ...terms: string[]): boolean =>
  terms.includes(token?.term ?? '');

export const has = (tokens: readonly Token[], ...terms: string[]): boolean =>
  tokens.some((token) => is(token, ...terms));

export const isTelling = ({ term }: Token): boolean => !!term && !BACKGROUND_TERMS.has(term);

export const isFiller = (token: Token): boolean =>
  token.kind === 'mark' || (token.kind === 'word' && featuresOf(token).length === 0);

export const textOf = (token: Token): string =>
  token.kind === 'quoted' ? token.raw.slice(1, -1) : token.raw;

/** Replaces `count` tokens by one that spans them. */
export function join(text: string, tokens: Token[], at: number, count: number): Token {
  const [{ start }, { end }] = [tokens[at], tokens[at + count - 1]] as [Token, Token];
  const raw = text.slice(start, end);
  const token: Token = { kind: 'word', raw, word: fold(raw), start, end };
  tokens.splice(at, count, token);
  return token;
}

/** What a token is ranked by. A value counts as its kind, so any address is like any other. */
export function featuresOf(token: Token): string[] {
  const { kind, term, coin, family, variant, currency, country, isOtherNetwork } = token;
  if (kind === 'hash') return ['hash'];
  if (kind === 'hex') return ['#address', 'hash'];
  if (kind === 'number') return [token.isDuration ? '#duration' : '#number'];
  if (kind !== 'word') return kind === 'mark' ? [] : [`#${kind}`];
  const features = {
    '#network': token.network ?? (!coin && (family ?? variant ?? isOtherNetwork)),
    '#coin': coin,
    '#money': currency,
    '#country': country,
    '#name': token.isName,
    call: token.isCall,
    [term ?? '']: term,
  };
  return Object.keys(features).filter((feature) => features[feature]);
}

function giveMeaning(token: Token, mayBeName: boolean, glossary: Glossary | undefined): void {
  const { word, raw } = token;
  // Such as tecNO_DST and ECONNREFUSED.
  if (/^te[cflmr][A-Z_]{3,}$|^E[A-Z]{7,}$|^[A-Z]\w+Error$/.test(raw) && !LEXICON.has(word))
    return void (token.term = 'error');
  token.isName =
    /^\p{Lu}.*\p{Ll}.*\p{Lu}|^\p{Lu}{2,}\p{Ll}{2}|\.\w+$/u.test(raw) && !LEXICON.has(word);
  if (token.isName) return;

  const isKnown = !glossary || LEXICON.has(word) || glossary.has(termOf(word));
  // "MATICX" is a token of its own, not a slip.

  const mayBeSlip = !isKnown && !/^[A-Z\d]{2,6}$|[a-z][A-Z]/.test(raw);
  const meant = mayBeSlip ? correct(word, [...SPELLINGS, ...glossary]) : undefined;
  token.isName =
    mayBeName &&
    (!isKnown || !!LEXICON.get(word)?.isOffTopic) &&
    /^\p{Lu}\p{Ll}/u.test(raw) &&
    !LEXICON.get(meant ?? '')?.family;
  if (token.isName) return;
  token.word = meant ?? word;
  token.isUnknown = !isKnown && !meant;
  Object.assign(token, LEXICON.get(token.word) ?? { term: termOf(token.word) });
}

const SPELLINGS = [...LEXICON]
  .filter(([, { term, family, variant, coin, isOffTopic, isCondition }]) =>
    isOffTopic || isCondition ? false : (term ?? family ?? variant ?? coin),
  )
  .map(([word]) => word);

/** With no glossary, every word is taken as spelt. */
export function tokenize(text: string, glossary?: Glossary): Token[] {
  const tokens = [...text.matchAll(TOKEN)].map(({ 0: raw, index: start, groups }): Token => {
    const kind = KINDS.find((each) => groups?.[each] !== undefined) ?? 'other';
    return { kind, raw, start, end: start + raw.length, word: fold(raw) };
  });
  if (tokens.length > MAX_TOKENS)
    join(text, tokens, MAX_TOKENS, tokens.length - MAX_TOKENS).kind = 'other';
  for (let at = 0; at < tokens.length; at++) {
    for (let count = Math.min(LONGEST_PHRASE, tokens.length - at); count > 1; count--) {
      const words = tokens.slice(at, at + count).map(({ word }) => word);
      if (!LEXICON.has(words.join('_'))) continue;
      join(text, tokens, at, count).word = words.join('_');
      break;
    }
    const token = tokens[at];
    const isBesideContract =
      /^(contract|describe|audit|on)$/.test(tokens[at - 1]?.word ?? '') ||
      tokens[at + 1]?.word === 'contract' ||
      /^\.\w/.test(text.slice(token?.end));
    if (token?.kind === 'word') giveMeaning(token, isBesideContract, glossary);
  }
  return tokens;
}
