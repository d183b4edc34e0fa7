import { plainName } from '../../core/text.js';
import { LEXICON } from './lexicon.js';
import { joinQuantities } from './quantities.js';
import {
  has,
  is,
  isFiller,
  isTelling,
  join,
  tokenize,
  type Glossary,
  type Token,
} from './tokens.js';
import { FAMILIES, type NetworkFamily } from './vocabulary/assets.js';

export const familyOf = (network: unknown): NetworkFamily | undefined =>
  FAMILIES.find(({ mainnet, testnet }) => network === mainnet || network === testnet);

export const familyPayingIn = (coin: string | undefined): NetworkFamily | undefined =>
  FAMILIES.find((family) => family.coin === coin);

/** A bare "testnet" is left for the tool to ask about. */
function markNetworks(tokens: Token[]): void {
  for (const [at, token] of tokens.entries()) {
    const [before, after] = [tokens[at - 1], tokens[at + 1]];
    if (token.kind === 'number' && /^(chain|id|chainid|network)$/.test(before?.word ?? ''))
      token.network = token.raw;
    // "0.5 ethereum" is an amount, and "on eth" is a place.
    const isPlace = is(before, 'on') || !!after?.variant || is(after, 'network');
    const family = token.family ?? (isPlace ? familyPayingIn(token.coin) : undefined);
    if (!family || (token.coin && before?.kind === 'number')) continue;
    if (/^(on|in|en|su|sur|auf)$/.test(before?.word ?? '') && token.family) token.coin = undefined;
    const variants = [after, before].filter(
      (each): each is Token => !!each?.variant && !each.network,
    );
    const variant = variants[0]?.variant ?? 'mainnet';
    // Base has a Sepolia, and Polygon has none.
    const isTestnet =
      variant === 'testnet' || variant.split('-')[1] === family.testnet.split('-')[1];
    token.network = isTestnet ? family.testnet : family.mainnet;
    if (variants[0] && (isTestnet || variant === 'mainnet')) variants[0].network = token.network;
  }
  for (const [at, token] of tokens.entries()) {
    const beside = [tokens[at - 1], tokens[at + 1]].find((each) => each?.variant?.includes('-'));
    token.network ??=
      token.variant === 'testnet' && beside ? (beside.network ?? beside.variant) : token.variant;
  }
}

const ENDS_A_NAME = /^(and|then|with|on|of|for|from|that|using|in|among|please)$/;

/** "Called My Shop". */
function joinGivenNames(text: string, tokens: Token[]): void {
  for (let at = 1; at < tokens.length; at++) {
    if (!is(tokens[at - 1], 'called') || tokens[at]?.kind !== 'word') continue;
    const rest = tokens.slice(at);
    const end = rest.findIndex(
      ({ kind, raw }) => !['word', 'number'].includes(kind) || ENDS_A_NAME.test(raw),
    );
    if (end !== 0) join(text, tokens, at, end < 0 ? rest.length : end).isName = true;
  }
}

function joinKnownNames(text: string, tokens: Token[], known: readonly string[]): void {
  const longestFirst = known.toSorted((a, b) => b.length - a.length);
  const lengthOf = (name: string): number => name.split(/[\s-]/).length;
  for (let at = 0; at < tokens.length; at++) {
    const spells = (name: string): boolean => {
      const words = tokens.slice(at, at + lengthOf(name)).map(({ raw }) => raw);
      return words.length === lengthOf(name) && plainName(words.join('')) === plainName(name);
    };
    const name = longestFirst.find(spells);
    // "Check the escrow" means the one that was made, and "make an escrow" another.
    const isNew = has(tokens, 'create', 'write') || /^an?$/.test(tokens[at - 1]?.word ?? '');
    if (
      !name ||
      (isNew && tokens[at]?.term) ||
      (tokens[at]?.kind !== 'word' && lengthOf(name) === 1)
    )
      continue;
    join(text, tokens, at, lengthOf(name)).isName = true;
  }
}

function markCallsAndCountries(text: string, tokens: Token[]): void {
  const hasTarget = /\b([io]n|from) it\b/i.test(text) || tokens.some(({ isName }) => isName);
  const verb = tokens.slice(0, 2).find(isTelling);
  for (const [at, token] of tokens.entries()) {
    // "greet()", and "mint 5 on it".
    token.isCall =
      token.kind === 'word' &&
      (text[token.end] === '(' || (token === verb && token.isUnknown && hasTarget));
    const isCode = tokens[at - 1]?.word === 'in' && /^[A-Z]{2}$/.test(token.raw) && !token.coin;
    if (isCode)
      Object.assign(token, {
        country: token.country ?? token.raw,
        term: undefined,
        isUnknown: false,
      });
  }
}

const CONNECTIVE =
  /^(an?|al|at|as|by|for|in|is|of|or|the|each|per|now|rn|asap|please|pls|plz|exactly|only|using|via|would|will|should|i|ok|thats|zu)$/i;

/** Beside a number, few words say nothing: "5 ETC" is not 5 ETH, and "over 5" is not 5. */
function markUnits(tokens: Token[]): void {
  for (const [at, token] of tokens.entries()) {
    const [before, after] = [tokens[at - 1], tokens[at + 1]];
    if (token.word === 'over' && after?.kind === 'number' && !is(before, 'send'))
      token.term = 'least';
    if (token.word === 'total' && (before?.coin ?? before?.per))
      Object.assign(token, { term: 'total', isCondition: true });
    if (token.word === 'gwei' && before?.kind === 'number')
      Object.assign(token, LEXICON.get('wei'));
    const isUnit =
      before?.kind === 'number' && !before.isDuration && !before.per && token.kind === 'word';
    if (isUnit && isFiller(token) && !CONNECTIVE.test(token.raw))
      Object.assign(token, { term: token.word, isUnknown: true });
  }
}

/** A message as words and values. `known` has the names of what the conversation has shown. */
export function scan(text: string, glossary?: Glossary, known: readonly string[] = []): Token[] {
  const tokens = tokenize(text, glossary);
  joinGivenNames(text, tokens);
  joinKnownNames(text, tokens, known);
  markCallsAndCountries(text, tokens);
  joinQuantities(text, tokens);
  markNetworks(tokens);
  markUnits(tokens);
  return tokens;
}
