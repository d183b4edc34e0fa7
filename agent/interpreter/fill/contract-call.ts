import type { Draft } from '../draft.js';
import { has, is, isFiller, textOf, type Token } from '../../language/tokens.js';
import { faultOf } from './numbers.js';
import { isNative } from './payment.js';

const JSON_PIECES = /"(?:[^"\\]|\\.)*"|[“']([^”']*)[”']|([^\s,[\]][^,[\]]*)/g;

/** Worth asking about before the contract's ABI has been read. */
const TAKES_ARGUMENTS =
  /^(transfer|approve|mint|burn|set|store|vote|stake|add|update|register|submit|balanceOf|allowance|ownerOf)(?![a-z])/;

/** Bare numbers become strings first, so that a uint256 loses no digit. */
function readList(text: string): unknown[] | undefined {
  const quoted = text.replace(JSON_PIECES, (piece, inQuotes?: string, bare?: string) =>
    /^(true\s*$|false\s*$|")/.test(piece) ? piece : JSON.stringify(inQuotes ?? bare?.trim()),
  );
  try {
    return JSON.parse(quoted) as unknown[];
  } catch {
    return undefined;
  }
}

const isStructure = (token: Token): boolean =>
  is(
    token,
    'call',
    'function',
    'contract',
    'solidity',
    'deployed',
    'my',
    'it',
    'with',
    'on',
    'to',
    'and',
    'want',
    'you',
    'prepare',
    'parameter',
    'called',
    'run',
  ) ||
  /^(the|an?|of|in|for|i|please|use|first|second|last|some|any|\w+thing|idk|dunno|me)$/.test(
    token.word,
  );

function findFunction(draft: Draft): Token | undefined {
  const words = draft.free(
    ({ kind, network }) => (kind === 'word' || kind === 'quoted') && !network,
  );
  const names = words.filter(
    (token) => !isStructure(token) && !(token.isName && /^[A-Z]/.test(token.raw)),
  );
  const follows = (token: Token, ...terms: string[]): boolean =>
    is(
      draft.tokens
        .slice(0, draft.tokens.indexOf(token))
        .findLast((each) => !/^(the|with|:|=|called|named)$/.test(each.word)),
      ...terms,
    );
  const isOnly =
    draft.context.asked === 'functionName' &&
    !has(draft.tokens, 'call') &&
    !isFiller(names[0] ?? (draft.tokens[0] as Token)) &&
    !draft.tokens.some(({ isCondition }) => isCondition) &&
    (names.length === 1 || has(draft.tokens, 'with', 'on'));
  return (
    words.find(
      (token) =>
        is(draft.beside(token, -1), 'call') &&
        is(draft.beside(token, 1), 'on') &&
        !is(token, 'it', 'function') &&
        !/thing$/.test(token.word),
    ) ??
    names.find(({ isCall }) => isCall) ??
    names.find(
      (token) =>
        token.word.length > 2 &&
        !/^(une?|una|eine|die|some)$/.test(token.word) &&
        is(draft.beside(token, 1), 'function') &&
        !is(draft.beside(token, -1), 'function'),
    ) ??
    names.find((token) => follows(token, 'function')) ??
    names.find(
      (token) =>
        follows(token, 'call', 'run') || /^(use|read)$/.test(draft.beside(token, -1)?.word ?? ''),
    ) ??
    names.find((token) => /^[a-z]+[A-Z]/.test(token.raw)) ??
    (isOnly ? names[0] : undefined)
  );
}

/** The tokens after "with", in brackets, or of an answer, as far as the next part of the request. */
function argumentTokens(draft: Draft, name: Token | undefined): Token[] {
  const rest = draft.tokens.slice(name ? draft.tokens.indexOf(name) + 1 : 0);
  const isValue = ({ kind }: Token): boolean => !['word', 'mark'].includes(kind);
  const opening = rest.findLastIndex(
    (token, at) =>
      (is(token, 'with', 'parameter') || (at === 0 && token.raw === '(')) &&
      !rest.slice(0, at).some((each) => isValue(each) && !draft.used.has(each)),
  );
  const isAnswer = draft.context.asked === 'functionArgs';
  const start =
    opening >= 0 || isAnswer
      ? opening + 1
      : rest.findIndex((token) => isValue(token) && !draft.used.has(token));
  const list = start < 0 ? [] : rest.slice(start);
  const end = list.findIndex(
    (token, at) =>
      draft.used.has(token) ||
      token.raw === ')' ||
      is(token, 'on', 'send') ||
      (token.kind === 'number' && isNative(list[at + 1])),
  );
  return list.slice(0, end < 0 ? undefined : end);
}

/** An argument is taken whole or not at all: "Room 101" is never 101. */
function readArgument(draft: Draft, tokens: Token[]): { values: unknown[]; isSure: boolean } {
  const said = tokens.filter(
    (token) =>
      token.kind !== 'mark' && !/^(the|value|amount|to|in|for|of|please|pls)$/.test(token.word),
  );
  const [first, ...others] = said;
  if (!first || (is(first, 'none') && others.length === 0)) return { values: [], isSure: true };
  if (is(first, 'my') && others.length === 1 && is(others[0], 'address', 'wallet'))
    return { values: [draft.context.wallet?.account], isSure: true };
  const whole = draft.context.message.slice(
    tokens[0]?.start,
    tokens.findLast(({ kind }) => kind !== 'mark')?.end,
  );
  if (said.every(({ kind }) => ['address', 'ens', 'hash', 'quoted'].includes(kind)))
    return { values: said.map(textOf), isSure: true };
  if (others.length > 0 || first.kind === 'word') {
    const isFlag = /^(true|false)$/i.test(whole);
    return {
      values: [isFlag ? /true/i.test(whole) : whole],
      isSure: !/\s/.test(whole) && others.length === 0,
    };
  }
  const list = first.kind === 'json' && readList(first.raw);
  if (list) return { values: [list], isSure: true };
  if (
    first.kind === 'number' &&
    !first.isDuration &&
    !first.per &&
    !/,/.test(first.raw) &&
    first.value
  )
    return {
      values: [first.value.toFixed()],
      isSure: first.value.isNegative() || !faultOf(first, true),
    };
  return { values: [first.raw], isSure: /^0x[\da-f]+$/i.test(first.raw) };
}

export function fillFunction(draft: Draft): Token | undefined {
  const name =
    draft.context.asked === 'functionArgs' && !has(draft.tokens, 'call')
      ? undefined
      : findFunction(draft);
  if (name) draft.take('functionName', textOf(name), name);
  return name;
}

export function fillArguments(draft: Draft, name: Token | undefined): void {
  const tokens = argumentTokens(draft, name);
  const groups: Token[][] = [[]];
  for (const token of tokens) {
    if (token.raw === ',' || is(token, 'and')) groups.push([]);
    else groups.at(-1)?.push(token);
  }
  const read = groups.map((group) => readArgument(draft, group));
  const values = read.flatMap((each) => each.values);
  const isEmpty = has(draft.tokens, 'none') || /\(\s*\)/.test(draft.text);
  if (values.length === 0 && !isEmpty) {
    const isOpen =
      TAKES_ARGUMENTS.test(String(draft.get('functionName'))) && !draft.get('functionArgs');
    return isOpen ? draft.doubt('functionArgs', '') : undefined;
  }
  const isOneList = values.length === 1 && Array.isArray(values[0]);
  draft.take('functionArgs', JSON.stringify(isOneList ? values[0] : values), ...tokens);
  if (read.some(({ isSure }) => !isSure))
    draft.checks.push('Check that I have parted the arguments as you meant them.');
}
