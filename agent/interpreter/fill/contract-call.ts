import { wordsOf } from '../../language/lexicon.js';
import { has, is, isFiller, textOf, type Token } from '../../language/tokens.js';
import type { Draft } from '../draft.js';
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

const STRUCTURE = wordsOf(
  'call function contract solidity deployed my it with on to and want you prepare parameter called run',
);
const NO_NAME =
  /^(the|an?|of|in|for|i|me|please|use|first|second|last|some|any|\w+thing|une?|una|la|eine|die)$/;

function findFunction(draft: Draft): Token | undefined {
  const { tokens, context } = draft;
  const words = draft.free(
    ({ kind, network, word }) =>
      ['word', 'quoted'].includes(kind) && !network && !NO_NAME.test(word),
  );
  const names = words.filter(
    (token) => !is(token, ...STRUCTURE) && !(token.isName && /^[A-Z]/.test(token.raw)),
  );
  const leadOf = (token: Token): Token | undefined =>
    tokens
      .slice(0, tokens.indexOf(token))
      .findLast(({ word }) => !/^(the|with|:|=|called|named)$/.test(word));
  const isAnswer =
    context.asked === 'functionName' &&
    !has(tokens, 'call') &&
    !tokens.some(({ isCondition }) => isCondition) &&
    (names.length === 1 || has(tokens, 'with', 'on'));
  // The surest signs come first.
  return (
    words.find(
      (token) =>
        draft.follows(token, 'call') && draft.precedes(token, 'on') && !is(token, 'it', 'function'),
    ) ??
    names.find(({ isCall }) => isCall) ??
    names.find((token) => draft.precedes(token, 'function') && !draft.follows(token, 'function')) ??
    names.find((token) => is(leadOf(token), 'function')) ??
    names.find(
      (token) => is(leadOf(token), 'call', 'run', 'read') || leadOf(token)?.word === 'use',
    ) ??
    names.find((token) => /^[a-z]+[A-Z]/.test(token.raw) || (isAnswer && !isFiller(token)))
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
function readArgument(
  { context }: Draft,
  tokens: Token[],
): { values: unknown[]; isGuess?: boolean } {
  const written = tokens.filter(({ kind }) => kind !== 'mark');
  const said = written.filter(
    ({ word }) => !/^(the|value|amount|to|in|for|of|please|pls)$/.test(word),
  );
  const [first, second] = said;
  if (!first || (is(first, 'none') && !second)) return { values: [] };
  if (is(first, 'my') && said.length === 2 && is(second, 'address', 'wallet'))
    return { values: [context.wallet?.account] };
  if (said.every(({ kind }) => ['address', 'ens', 'hash', 'quoted'].includes(kind)))
    return { values: said.map(textOf) };
  const whole = context.message.slice(written[0]?.start, written.at(-1)?.end);
  if (/^(true|false)$/i.test(whole)) return { values: [/true/i.test(whole)] };
  if (second ?? first.kind === 'word') return { values: [whole], isGuess: written.length > 1 };
  const list = first.kind === 'json' && readList(first.raw);
  if (list || /^(\d+|0x[\da-f]+)$/i.test(first.raw)) return { values: [list || first.raw] };
  // In a list of arguments, "1,000" may be two.
  const isNumber = first.value && !first.isDuration && !first.per && !/\d[,\s]\d/.test(first.raw);
  return isNumber ? { values: [first.value?.toFixed()] } : { values: [first.raw], isGuess: true };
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
  if (read.some(({ isGuess }) => isGuess))
    draft.checks.push('Check that I have parted the arguments as you meant them.');
}
