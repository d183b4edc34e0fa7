// Whether a unit of a bundle could have been built from a unit of the source.
import * as t from '@babel/types';
import type { Unit } from './fingerprint.js';
import { nameOf, type Build } from './rewrites.js';
import type { Source } from './source-units.js';

// What compilers write in place of newer syntax, and the short names that exports are given.
const HELPER_WORD =
  /^\.(call|apply|bind|concat|assign|Object|Array|Math|pow|Symbol|BigInt|RegExp|Promise|prototype|length|slice|push|sent|label|trys|next|done|value|return|error|get|set|has|then|resolve|defineProperty|enumerable|configurable|writable|[\w$]{1,2})$|^["+](|[famu]|symbol|undefined|object|(continue|break)(-\w+)?)$/;
const SHORTENED =
  /^#[01]$|^\.(constructor|Boolean|String|Number|Object|Array|RegExp|toString|length)$/;
const LITERAL = /^[#"]|^~(true|false|Null)/;

const isWord = (token: string): boolean => /^[."+]/.test(token);

/** What survives both a minifier and an older target. */
export const isLasting = (token: string): boolean => /^[.#]/.test(token) && !SHORTENED.test(token);

/** The declarations whose values, or in minified code whose bodies, may be written into a unit. */
function mergedInto(unit: Unit, { uses }: Source, build: Build): Unit[] {
  const merged = new Set(uses.get(unit));
  if (build.isMinified)
    for (const from of merged) uses.get(from)?.forEach((one) => merged.add(one));
  return [...merged];
}

/** Class fields and constructors are merged, and enums are written out in full. */
function isRearranged({ site: { node, parent } }: Unit): boolean {
  if (!t.isClassMethod(node, { kind: 'constructor' })) {
    return t.isClass(node) || t.isProperty(node) || node.type.startsWith('TS');
  }
  return (
    t.isClassBody(parent?.node) &&
    parent.node.body.some(
      (one) =>
        (t.isProperty(one) && (one.value || t.isClassPrivateProperty(one))) ||
        t.isClassPrivateMethod(one),
    )
  );
}

/** The fields that a compiler may set in a constructor. */
function fieldsSetBy({ site: { node, parent } }: Unit): (string | undefined)[] {
  if (!t.isClassMethod(node, { kind: 'constructor' }) || !t.isClassBody(parent?.node)) return [];
  return [...node.params, ...parent.node.body].flatMap((one) => {
    if (t.isTSParameterProperty(one)) return Object.keys(t.getBindingIdentifiers(one.parameter));
    return t.isProperty(one) ? [nameOf(one.key)] : [];
  });
}

function extrasOf(
  unit: Unit,
  source: Source,
  build: Build,
): (token: string, isExact: boolean) => boolean {
  const { node } = unit.site;
  if (unit.isOpen || isRearranged(unit) || (build.isMinified && !t.isFunction(node)))
    return () => true;
  const merged = mergedInto(unit, source, build);
  const constants = merged.filter(({ site }) => !t.isFunction(site.node));
  const near = build.shakes && build.isMinified ? [source] : [unit, ...merged];
  const pieces = [unit, ...merged].flatMap(({ tokens }) =>
    [...tokens.keys()].filter((one) => one[0] === '+'),
  );
  const fields = fieldsSetBy(unit);
  return (token, isExact) => {
    const text = token.slice(1);
    if (token[0] === '^' || source.linkNames.has(token) || fields.includes(text)) return true;
    if (fields.length > 0 && /^~(call|effect)$/.test(token)) return true;
    if (token === '~effect') return build.shakes || !isExact;
    const isJoined = isWord(token) && pieces.some((piece) => text.includes(piece.slice(1)));
    if (isJoined && (!isExact || pieces.length > 1 || token[0] === '"')) return true;
    if (isExact) {
      const isInlined = LITERAL.test(token) && constants.some(({ tokens }) => tokens.has(token));
      return isInlined || /^\.[\w$]{1,2}$/.test(token);
    }
    if (!isWord(token) || HELPER_WORD.test(token)) return true;
    if (token[0] === '"' && source.variables.has(text)) return true;
    return near.some(({ tokens }) => ['.', '"', '+', '#'].some((kind) => tokens.has(kind + text)));
  };
}

function holds({ tokens }: Unit, token: string, count: number, isExact: boolean): boolean {
  if ((tokens.get(token) ?? 0) >= (isExact ? count : 1)) return true;
  const text = token.slice(1);
  if (token[0] === '+' || (token[0] === '"' && !isExact)) {
    return [...tokens.keys()].some((other) => isWord(other) && other.includes(text));
  }
  return !isExact && (!isLasting(token) || tokens.has(`"${text}`));
}

export const needsOf = ({ needs }: Unit, { linkNames }: Source): [string, number][] =>
  [...needs].filter(([token]) => token[0] !== '^' && !linkNames.has(token));

/**
 * A counterpart has all that the unit needs, and nothing that the build cannot have added.
 * Operators and statements count only where the code was neither minified nor lowered.
 */
export function counterpartTest(
  unit: Unit,
  source: Source,
  build: Build,
): (built: Unit) => boolean {
  const needs = needsOf(unit, source);
  const syntax = [...unit.tokens.keys()].filter((token) => token[0] === '^');
  const usesEnum = source.uses.get(unit)?.some(({ site }) => site.node.type.startsWith('TS'));
  const keepsShape = !build.isMinified && !isRearranged(unit) && !usesEnum;
  const allowsExtra = extrasOf(unit, source, build);
  return (built) => {
    const { tokens } = built;
    const isExact = keepsShape && syntax.every((token) => tokens.has(token));
    if (!needs.every(([token, count]) => holds(built, token, count, isExact))) return false;
    if (build.relocates && tokens.has('.ab')) return true;
    // terser may inline a function where the contract starts, beside the code of libraries.
    if (build.shakes && build.isMinified && tokens.has('.init')) return true;
    return [...tokens].every(
      ([token, count]) => count <= (unit.tokens.get(token) ?? 0) || allowsExtra(token, isExact),
    );
  };
}
