import { union } from './taint.js';
import type { Thing } from './thing.js';
import { HOLE, strings, type Constant, type Value } from './value.js';

const MAX_TEXT_LENGTH = 20_000;
const ALWAYS_SET = /^(ctx(\.(timestamp|lclSeqNo|lclHash|contractId|users|unl))?|user|node)$/;

function isSurelySet({ isOpen, kind, name = '' }: Thing): boolean {
  return !isOpen || kind === 'object' || ALWAYS_SET.test(name);
}

/** The answer that a test gives for everything a value may be, if it is always the same. */
function verdict(
  value: Value,
  test: (constant: Constant) => boolean | undefined,
  forThings: boolean,
): boolean | undefined {
  const { things, constants, isUnknown } = value;
  // An outside value counts as unknown, unless it is one that a consensus round always sets.
  if (isUnknown && !things.some((thing) => thing.kind === 'external')) return undefined;
  if (!things.every(isSurelySet)) return undefined;
  const answer =
    things.length > 0 ? forThings : constants.length > 0 ? test(constants[0]) : undefined;
  return constants.every((item) => test(item) === answer) ? answer : undefined;
}

const isTruthy = (item: Constant): boolean | undefined => (item === HOLE ? undefined : !!item);
const isNullish = (item: Constant): boolean => item === null || item === undefined;

export function truthOf(value: Value): boolean | undefined {
  return verdict(value, isTruthy, true);
}

export function nullishnessOf(value: Value): boolean | undefined {
  return verdict(value, isNullish, false);
}

export function equalityOf(a: Value, b: Value, isLoose: boolean): boolean | undefined {
  const [known, other] = b.isExact ? [b, a] : [a, b];
  if (!known.isExact || known.constants.length > 1) return undefined;
  const [expected] = known.constants;
  if (isNullish(expected)) {
    return verdict(other, (item) => (isLoose ? isNullish(item) : item === expected), false);
  }
  if (!other.isExact) return undefined;
  return verdict(other, (item) => (isLoose ? item == expected : item === expected), false); // eslint-disable-line eqeqeq -- it evaluates ==
}

/** The strings that a value may turn into. */
export function textsOf({ constants, isUnknown, things }: Value): string[] {
  const texts = constants.map(String);
  if (isUnknown || things.length > 0 || texts.length === 0) texts.push(HOLE);
  return texts;
}

/** As `textsOf`, for a value that is of no use unless it is a string. */
export function stringsOf(value: Value): string[] {
  return textsOf(value.withConstants(value.constants.filter((item) => typeof item === 'string')));
}

/** The property names that a key may be. Undefined if they are not all known. */
export function namesOfKey(key: Value): readonly string[] | undefined {
  return key.isExact ? key.constants.map(String) : undefined;
}

export function concatenate(a: Value, b: Value): Value {
  const endings = textsOf(b);
  const texts: string[] = [];
  for (const start of textsOf(a)) {
    for (const end of endings) {
      const isLost = start.length + end.length > MAX_TEXT_LENGTH;
      if (isLost || end === HOLE) texts.push(start.endsWith(HOLE) ? start : start + HOLE);
      else texts.push(start + end);
    }
  }
  return strings(texts, union(a.taint, b.taint));
}

/** A pattern for the strings that a text with holes may be. */
export function patternOf(text: string): RegExp {
  const parts = text.split(HOLE).map((part) => part.replace(/[^\w/]/g, '\\$&'));
  // More than two holes could make the match slow, so the middle ones are merged.
  const kept = parts.length > 3 ? [parts[0], parts.at(-1)] : parts;
  return new RegExp(`^${kept.join('.*')}$`);
}
