import type { Clause } from './clause.js';
import { couldBeName, isContractWord, isPlainlyName } from './contracts.js';
import { is, isIdentifier, type Token } from './tokens.js';

/** The parts of "call transfer on MyToken with 0x…, 5 and send 1 ETH". */
export interface CallSyntax {
  functionName?: Token;
  contract?: Token;
  /** What is left once the function and the contract are taken out. */
  rest: Token[];
}

/** Functions of the common standards. Each of these takes arguments. */
const TAKES_ARGUMENTS = new Set(
  `mint transfer transferfrom safetransferfrom approve allowance balanceof ownerof tokenuri burn vote
  transferownership set store submit`.split(/\s+/),
);
const COMMON_FUNCTIONS = new Set([
  ...TAKES_ARGUMENTS,
  ...`deposit withdraw claim release increment decrement pause unpause bid enter retrieve
    stake unstake donate`.split(/\s+/),
]);

export const takesArguments = (name: string): boolean =>
  TAKES_ARGUMENTS.has(name.toLowerCase()) || /^(set|add|update|change|remove)[A-Z_]/.test(name);

const FUNCTION_WORD = /^(fun[ckz]\w+|fonction|met[ho]+d[eo]?s?)$/;
const FILLERS = new Set([
  'the',
  'a',
  'my',
  'is',
  'with',
  'con',
  'avec',
  'mit',
  'la',
  'il',
  'el',
  'le',
]);
const PLACES = new Set([
  'on',
  'of',
  'in',
  'at',
  'from',
  'su',
  'sul',
  'del',
  'di',
  'en',
  'sur',
  'auf',
]);

const couldBeFunction = (token: Token | undefined): token is Token =>
  (token?.kind === 'word' || token?.kind === 'quoted') &&
  /^[a-z_$][\w$]*(\(\))?$/i.test(token.raw) &&
  !isContractWord(token) &&
  !is(token, 'deployed', 'unsure') &&
  !PLACES.has(token.word) &&
  !FUNCTION_WORD.test(token.word) &&
  !/^(it|its|this|that|to|another|some|one|first|second|third|last|pls|please|now|again)$/.test(
    token.word,
  );

const isPlainlyFunction = (token: Token): boolean =>
  COMMON_FUNCTIONS.has(token.raw.toLowerCase()) ||
  (token.spelling === 'unknown' && isIdentifier(token) && /^\p{Ll}/u.test(token.raw));

const isFollowedBy = (clause: Clause, token: Token, character: string): boolean =>
  token.kind === 'word' && clause.message[token.start + token.raw.length] === character;

function findFunction(clause: Clause, known: readonly string[]): Token | undefined {
  const { tokens } = clause;
  const written = tokens.find(
    (token) => couldBeFunction(token) && isFollowedBy(clause, token, '('),
  );
  if (written) return written;
  // In "use Voting to call vote", the function follows the plainer verb.
  const plainVerb = tokens.findIndex(({ word }) => word === 'call' || word === 'invoke');
  const verb = plainVerb < 0 ? clause.indexOf('call') : plainVerb;
  if (verb >= 0) {
    const after = tokens.slice(verb + 1).filter((token) => !FILLERS.has(token.word));
    const labelled = after.findIndex(({ word }) => FUNCTION_WORD.test(word));
    const candidates = [
      after[0],
      labelled < 0 ? undefined : after[labelled + 1],
      after[labelled - 1],
    ];
    const isContract = (token: Token): boolean =>
      isContractWord(clause.beside(token, 1)) ||
      (/^\p{Lu}/u.test(token.raw) && isPlainlyName(token, known));
    const found = candidates.filter(couldBeFunction).find((token) => !isContract(token));
    return found ?? after.find(isPlainlyFunction);
  }
  // With no verb, the function itself must open the sentence: "mint 5 on MyToken".
  const opening = tokens.find((token) => !['please', 'now', 'ok', 'then'].includes(token.word));
  return opening && isPlainlyFunction(opening) ? opening : undefined;
}

function findTarget(
  clause: Clause,
  name: Token | undefined,
  known: readonly string[],
): Token | undefined {
  const isTarget = (token: Token): boolean =>
    token !== name && (token.kind === 'address' || token.kind === 'hex' || couldBeName(token));
  const leadIn = (token: Token): Token | undefined =>
    clause.tokens
      .slice(0, clause.tokens.indexOf(token))
      .findLast(({ word }) => !['the', 'my'].includes(word));
  // "Function draw for Casino" and "the count function of 0x…", but not "balanceOf of 0x…".
  const ownsFunction = (token: Token): boolean =>
    clause.has('functions') &&
    !takesArguments(name?.raw ?? '') &&
    (token.kind === 'word'
      ? leadIn(token)?.word === 'for' && /^\p{Lu}/u.test(token.raw)
      : leadIn(token)?.word === 'of' && is(clause.beside(token, -2), 'functions'));
  const targets = clause.tokens.filter(isTarget);
  const words = targets.filter(({ kind }) => kind === 'word');
  return (
    targets.find((token) => isContractWord(leadIn(token)) || is(leadIn(token), 'named')) ??
    words.find((token) => isContractWord(clause.beside(token, 1))) ??
    words.find((token) => isFollowedBy(clause, token, '.') && clause.beside(token, 2) === name) ??
    words.find((token) => PLACES.has(leadIn(token)?.word ?? '')) ??
    targets.find((token) => ['on', 'at', 'su', 'sur', 'auf'].includes(leadIn(token)?.word ?? '')) ??
    words.find((token) => /^\p{Lu}/u.test(token.raw) && isPlainlyName(token, known)) ??
    targets.find(ownsFunction)
  );
}

export function parseCall(clause: Clause, known: readonly string[] = []): CallSyntax {
  const functionName = findFunction(clause, known);
  const contract = findTarget(clause, functionName, known);
  const rest = clause.tokens.filter((token) => token !== functionName && token !== contract);
  return { functionName, contract, rest };
}

/** Tells "call mint on Token" from "call John on Monday". */
export function isContractCall(clause: Clause, known: readonly string[] = []): boolean {
  const { functionName, contract } = parseCall(clause, known);
  const isPlainTarget = !!contract && (contract.kind !== 'word' || isPlainlyName(contract, known));
  const saysContract = clause.has('contract', 'solidity');
  if (!clause.has('call')) {
    if (!functionName) return false;
    const isWritten = isFollowedBy(clause, functionName, '(');
    // "Transfer 5 to 0x…" moves coins, unless it says which contract.
    if (is(functionName, 'send'))
      return (
        isWritten ||
        (!!contract &&
          isPlainTarget &&
          !clause.coins.length &&
          contract.kind === 'word' &&
          !/^tokens?$/i.test(contract.raw))
      );
    const hasArguments =
      clause.all('number', 'quoted', 'address', 'hex', 'hash', 'list').length > 0;
    return (
      (known.length > 0 && (isWritten || clause.hasWord('it'))) ||
      isPlainTarget ||
      saysContract ||
      isIdentifier(functionName) ||
      (hasArguments && (isWritten || (!clause.coins.length && !clause.hasWord('a', 'an'))))
    );
  }
  if (!functionName)
    return (
      saysContract ||
      isPlainTarget ||
      clause.has('functions') ||
      /\binteract/.test(clause.opening) ||
      (known.length > 0 && clause.has('unsure'))
    );
  if (is(functionName, 'transaction', 'audit', 'simulate', 'network') || functionName.family)
    return false;
  if (is(functionName, 'send') && clause.coins.length > 0 && !isPlainTarget) return false;
  const saysCall = clause.hasWord('call', 'invoke') && (clause.has('same') || known.length > 0);
  const isCodeLike =
    clause.hasWord('call', 'invoke') &&
    /^\p{Ll}/u.test(functionName.raw) &&
    clause.beside(functionName, -1)?.word !== 'my' &&
    /^\p{Lu}(?!\w+day$)/u.test(contract?.raw ?? '');
  return (
    isPlainTarget ||
    isCodeLike ||
    saysContract ||
    saysCall ||
    clause.has('functions') ||
    isPlainlyFunction(functionName) ||
    isFollowedBy(clause, functionName, '(')
  );
}
