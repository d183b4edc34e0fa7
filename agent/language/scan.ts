import { plainName } from '../../core/text.js';
import { joinQuantities } from './quantities.js';
import { has, is, isFiller, isTelling, join, tokenize, type Glossary, type Token } from './tokens.js';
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
    const variants = [after, before, after?.variant && tokens[at + 2]]
      .filter((each) => !!each)
      .filter((each) => typeof each === 'object' && each.variant && !each.network) as Token[];
    const named = variants.map(({ variant }) => variant ?? '').find((each) => each.includes('-'));
    // Only some families have a Sepolia.
    if (named && named.split('-')[1] !== family.testnet.split('-')[1])
      token.network = family.mainnet;
    else
      for (const each of [token, ...variants])
        each.network =
          named || variants[0]?.variant === 'testnet' ? family.testnet : family.mainnet;
  }
  for (const [at, token] of tokens.entries()) {
    const named = [tokens[at - 1], tokens[at + 1]].find((each) => each?.variant?.includes('-'));
    if (token.variant)
      token.network ??= (token.variant === 'testnet' && named?.variant) || token.variant;
  }
}

function markNames(text: string, tokens: Token[], known: readonly string[]): void {
  const longestFirst = known.toSorted((a, b) => b.length - a.length);
  for (let at = 0; at < tokens.length; at++) {
    const rest = tokens.slice(at);
    if (
      is(tokens[at - 1], 'called') &&
      rest[0]?.kind === 'word' &&
      !is(rest[0], 'on', 'with') &&
      rest[0].word !== 'of'
    ) {
      const end = rest.findIndex(
        ({ kind, word }, index) =>
          index > 0 &&
          (!['word', 'number'].includes(kind) ||
            /^(and|then|with|on|for|from|that|using|in|among|please)$/.test(word)),
      );
      join(text, tokens, at, end < 0 ? rest.length : end).isName = true;
    }
    for (const name of longestFirst) {
      const count = name.split(/[\s-]/).length;
      const words = rest.slice(0, count).map(({ raw }) => raw);
      if (words.length < count || plainName(words.join('')) !== plainName(name)) continue;
      const token = count > 1 ? join(text, tokens, at, count) : rest[0];
      // "Check the escrow" means the one that was made, and "make an escrow" another.
      const term =
        has(tokens, 'create', 'write') || /^an?$/.test(tokens[at - 1]?.word ?? '')
          ? token?.term
          : undefined;
      Object.assign(token ?? {}, { term, isName: !term, isUnknown: false, isOffTopic: false });
      break;
    }
    const token = tokens[at] as Token;
    // "greet()", and "mint 5 on it".
    const isOrder =
      token === tokens.find(isTelling) && token.isUnknown && (/\b([io]n|from) it\b/i.test(text) || tokens.some(({ isName }) => isName));
    token.isCall = token.kind === 'word' && (isOrder || text[token.end] === '(');
    if (tokens[at - 1]?.word === 'in' && /^[A-Z]{2}$/.test(token.raw) && !token.coin)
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
    if (token.word === 'total' && (before?.coin ?? before?.per)) Object.assign(token, { term: 'total', isCondition: true });
const isUnit =
      before?.kind === 'number' && !before.isDuration && !before.per && token.kind === 'word';
    if (isUnit && isFiller(token) && !CONNECTIVE.test(token.raw))
      Object.assign(token, { term: token.word, isUnknown: true });
  }
}

/** A message as words and values. `known` has the names of what the conversation has shown. */
export function scan(text: string, glossary?: Glossary, known: readonly string[] = []): Token[] {
  const tokens = tokenize(text, glossary);
  markNames(text, tokens, known);
  joinQuantities(text, tokens);
  markNetworks(tokens);
  markUnits(tokens);
  return tokens;
}
