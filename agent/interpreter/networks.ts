import type { Clause } from './clause.js';
import { is, type Token } from './tokens.js';
import { ETHEREUM, FAMILIES, type NetworkFamily } from './vocabulary/assets.js';

export const familyOf = (network: string | undefined): NetworkFamily | undefined =>
  FAMILIES.find(({ mainnet, testnet }) => network === mainnet || network === testnet);

export const familyPayingIn = (coin: string | undefined): NetworkFamily | undefined =>
  FAMILIES.find((family) => family.coin === coin);

/** "0.5 ethereum" is an amount, and "on eth" is a place. */
function familyAt(clause: Clause, token: Token): NetworkFamily | undefined {
  const [before, after] = [clause.beside(token, -1), clause.beside(token, 1)];
  if (before?.kind === 'number' && token.coin) return undefined;
  if (token.word === 'base' && is(after, 'gas')) return undefined;
  if (token.family) return token.family;
  const isPlace = ['on', 'su', 'sur', 'auf'].includes(before?.word ?? '');
  return isPlace || after?.variant || is(after, 'network') ? familyPayingIn(token.coin) : undefined;
}

/** The networks that a clause names, in order. A bare "testnet" is left for the tool to ask about. */
export function namedNetworks(clause: Clause): string[] {
  const claimed = new Set<Token>();
  const found = new Map<Token, string>();
  for (const token of clause.tokens) {
    const family = familyAt(clause, token);
    if (!family) continue;
    const variant = [1, -1, 2, -2]
      .filter((offset) => Math.abs(offset) < 2 || !is(clause.beside(token, offset / 2), 'and'))
      .map((offset) => clause.beside(token, offset))
      .find((near) => near?.variant && !claimed.has(near));
    if (variant) claimed.add(variant);
    const isTest = variant
      ? variant.variant !== 'mainnet'
      : clause.beside(token, 1)?.word === 'test';
    found.set(token, isTest ? family.testnet : family.mainnet);
  }
  const names = clause.tokens.flatMap((token) => {
    if (token.variant && !claimed.has(token)) return token.variant;
    const isChainId =
      token.kind === 'number' && /\bchain ?(id)?\W*$/i.test(textBefore(clause, token));
    return isChainId ? token.raw : (found.get(token) ?? []);
  });
  const exact = names.filter((name) => !['mainnet', 'testnet', 'local'].includes(name));
  return [...new Set(exact.length > 0 ? exact : names)];
}

const textBefore = (clause: Clause, { start }: Token): string =>
  clause.message.slice(Math.max(0, start - 12), start);

/** A word that stands where a network would, and is none that the tools know. */
export function unknownNetwork(clause: Clause): Token | undefined {
  return clause.tokens.find((token) => {
    const [before, after] = [clause.beside(token, -1), clause.beside(token, 1)];
    if (token.isOtherNetwork) return before?.kind !== 'number';
    if (token.spelling !== 'unknown') return false;
    const isPlace = ['on', 'su', 'sur', 'auf', 'network', 'chain'].includes(before?.word ?? '');
    const isLast = after?.spelling !== 'unknown';
    return (
      (isPlace && isLast) || is(after, 'network') || !!after?.variant || /chain$/.test(token.word)
    );
  });
}

/** "My BNB balance" means BNB's own chain, unless the wallet is on a chain that pays in it. */
export function networkOfCoin(
  coin: string | undefined,
  current: string | undefined,
): string | undefined {
  const family = familyPayingIn(coin);
  const isCurrent = (familyOf(current) ?? ETHEREUM).coin === coin;
  return isCurrent ? undefined : family?.mainnet;
}
