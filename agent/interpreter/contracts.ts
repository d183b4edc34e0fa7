import type { Clause } from './clause.js';
import { familyPayingIn } from './networks.js';
import { is, isIdentifier, type Token } from './tokens.js';

const ORDINALS = [/^(first|1st|primo|primero|premier)$/, /^(second|2nd)$/, /^(third|3rd)$/];

export const isContractWord = (token: Token | undefined): boolean =>
  is(token, 'contract', 'solidity') && !/^(erc|solidity$)/.test(token?.word ?? '');

/** A word that could be a contract's name, because it has no other job in a request. */
export function couldBeName(token: Token | undefined): token is Token {
  if (token?.kind === 'quoted') return /^[\w$ -]+$/.test(token.raw);
  if (
    token?.kind !== 'word' ||
    token.family ||
    token.variant ||
    is(token, 'solidity') ||
    isContractWord(token)
  )
    return false;
  const isTokenSymbol = !!token.coin && !familyPayingIn(token.coin) && /^[A-Z]+$/.test(token.raw);
  return (
    token.spelling === 'unknown' || is(token, 'artefact') || looksLikeName(token) || isTokenSymbol
  );
}

const looksLikeName = (token: Token): boolean =>
  token.start > 0 && /^\p{Lu}.*\p{Ll}/u.test(token.raw) && !is(token, 'my', 'on', 'show');

/** A name that needs no "contract" beside it to be taken for one. */
export const isPlainlyName = (token: Token, known: readonly string[] = []): boolean =>
  (token.spelling === 'unknown' && isIdentifier(token) && /^\p{Lu}/u.test(token.raw)) ||
  is(token, 'artefact') ||
  known.some((name) => name.toLowerCase() === token.raw.toLowerCase());

/** The token that names a contract, or gives its address. */
export function findContract(clause: Clause, known: readonly string[] = []): Token | undefined {
  const names = clause.tokens.filter(couldBeName);
  const isIntroduced = (token: Token): boolean =>
    isContractWord(clause.beside(token, -1)) ||
    is(clause.beside(token, -1), 'named') ||
    isContractWord(clause.beside(token, 1));
  // "My token" and "Token" name a contract; "NFTs" and "a token" do not.
  const isCommonNoun = (token: Token): boolean =>
    is(token, 'artefact') &&
    !/^\p{Lu}\p{Ll}/u.test(token.raw) &&
    !/^(my|the|describe)$/.test(clause.beside(token, -1)?.word ?? '') &&
    !known.some((name) => name.toLowerCase() === token.word);
  return (
    clause.first('address', 'hex') ??
    names.find(isIntroduced) ??
    names.find(
      (token) => token.kind === 'quoted' || (isPlainlyName(token, known) && !isCommonNoun(token)),
    ) ??
    (clause.has('contract', 'solidity') ||
    clause.hasWord('functions', 'methods', 'abi') ||
    (/^describe \S+$/.test(clause.opening) && clause.coins.length === 0)
      ? names.find(looksLikeName)
      : undefined)
  );
}

/** "The second one", of the contracts that were last listed. */
export function pickListed<Item>(clause: Clause, listed: readonly Item[]): Item | undefined {
  const position = ORDINALS.findIndex((ordinal) =>
    clause.tokens.some(({ word }) => ordinal.test(word)),
  );
  if (position >= 0) return listed[position];
  return clause.hasWord('last', 'latest') ? listed.at(-1) : undefined;
}

export const contractArguments = (contract: string | undefined): Record<string, string> => {
  if (contract === undefined) return {};
  return /^0x/i.test(contract) ? { contractAddress: contract } : { contractName: contract };
};
