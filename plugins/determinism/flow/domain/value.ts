import type { Node } from '@babel/types';
import { CLEAN, covers, union, withStep, type Taint } from './taint.js';
import type { Thing } from './thing.js';

/** Numbers are not tracked: no verdict needs one, and loops would never settle. */
export type Constant = string | boolean | null | undefined;

/** Stands for an unknown part of a string. */
export const HOLE = '\0';
const MAX_CONSTANTS = 32;

/** What a value means, where that decides a verdict. */
export type Meaning =
  /** Derived from `ctx.readonly`. */
  | 'mode'
  /** A number written in the source. */
  | 'literal'
  /** The size of the UNL. */
  | 'everyone'
  /** One less than the size of the UNL. */
  | 'others'
  /** Computed from the size of the UNL. */
  | 'quorum'
  /** A count that concurrent work is still raising. */
  | 'progress'
  /** A count of the nodes not yet heard. */
  | 'remaining'
  /** The key of an NPL message's sender. */
  | 'sender';

/** Everything that an expression may be. */
export class Value {
  constructor(
    readonly things: readonly Thing[],
    readonly constants: readonly Constant[],
    /** It may also be a primitive that is not listed. */
    readonly isUnknown: boolean,
    readonly taint: Taint,
    readonly meaning: Meaning | undefined,
  ) {}

  withTaint(taint: Taint): Value {
    if (taint === this.taint) return this;
    return new Value(this.things, this.constants, this.isUnknown, taint, this.meaning);
  }

  tainted(taint: Taint): Value {
    return taint.length === 0 ? this : this.withTaint(union(this.taint, taint));
  }

  /** Adds a step to the traces. Callers that build the note check `isTainted` first. */
  noted(node: Node, note: string): Value {
    return this.withTaint(withStep(this.taint, node, note));
  }

  withMeaning(meaning: Meaning | undefined): Value {
    if (meaning === this.meaning) return this;
    return new Value(this.things, this.constants, this.isUnknown, this.taint, meaning);
  }

  withThings(things: readonly Thing[]): Value {
    return new Value(things, this.constants, this.isUnknown, this.taint, this.meaning);
  }

  withConstants(constants: readonly Constant[], isUnknown = this.isUnknown): Value {
    return new Value(this.things, constants, isUnknown, this.taint, this.meaning);
  }

  get isTainted(): boolean {
    return this.taint.length > 0;
  }

  /** True if it is one of its constants, and each is known in full. */
  get isExact(): boolean {
    const { things, constants, isUnknown } = this;
    return !isUnknown && things.length === 0 && constants.length > 0 && !constants.some(hasHole);
  }

  get isFunction(): boolean {
    return this.things.some((thing) => thing.kind === 'function');
  }

  get mayBeString(): boolean {
    return this.constants.some((constant) => typeof constant === 'string');
  }

  get mayBeUndefined(): boolean {
    return this.constants.includes(undefined) || this.things.some(({ kind }) => kind === 'data');
  }
}

const NONE: readonly never[] = [];

export function hasHole(constant: Constant): boolean {
  return typeof constant === 'string' && constant.includes(HOLE);
}

export function constant(value: Constant): Value {
  return new Value(NONE, [value], false, CLEAN, undefined);
}

/** No value at all: the result of code that cannot complete. */
export const NOTHING = new Value(NONE, NONE, false, CLEAN, undefined);
/** The result of a call that always throws. It counts only where nothing was joined to it. */
export const NEVER = new Value(NONE, NONE, false, CLEAN, undefined);
export const UNKNOWN = new Value(NONE, NONE, true, CLEAN, undefined);
export const NUMBER = UNKNOWN.withMeaning('literal');
export const UNDEFINED = constant(undefined);
export const NULL = constant(null);
export const TRUE = constant(true);
export const FALSE = constant(false);

export function unknown(taint: Taint): Value {
  return UNKNOWN.withTaint(taint.length === 0 ? CLEAN : taint);
}

export function strings(texts: readonly string[], taint: Taint = CLEAN): Value {
  const distinct = texts.length > 1 ? [...new Set(texts)] : texts;
  if (distinct.length <= MAX_CONSTANTS) return new Value(NONE, distinct, false, taint, undefined);
  return new Value(NONE, distinct.slice(0, MAX_CONSTANTS), true, taint, undefined);
}

function merged<T>(a: readonly T[], b: readonly T[]): readonly T[] {
  if (b.length === 0 || a === b) return a;
  if (a.length === 0) return b;
  if (a.length > 8 && b.length > 8) {
    const all = new Set([...a, ...b]);
    return all.size === a.length ? a : [...all];
  }
  let result: T[] | undefined;
  for (const item of b) if (!a.includes(item)) (result ??= a.slice()).push(item);
  return result ?? a;
}

function sharedMeaning(a: Meaning | undefined, b: Meaning | undefined): Meaning | undefined {
  if (a === b) return a;
  if (a === 'remaining' || b === 'remaining') return 'remaining';
  const kept = a === undefined || a === 'literal' ? b : a;
  return kept === 'literal' ? undefined : kept;
}

export function join(a: Value, b: Value): Value {
  if (a === b || b === NOTHING) return a;
  if (a === NOTHING) return b;
  const things = merged(a.things, b.things);
  const all = merged(a.constants, b.constants);
  const constants = all.length > MAX_CONSTANTS ? a.constants : all;
  const isUnknown = a.isUnknown || b.isUnknown || constants !== all;
  const taint = union(a.taint, b.taint);
  const meaning = sharedMeaning(a.meaning, b.meaning);
  const isSame =
    things === a.things &&
    constants === a.constants &&
    isUnknown === a.isUnknown &&
    taint === a.taint &&
    meaning === a.meaning;
  return isSame ? a : new Value(things, constants, isUnknown, taint, meaning);
}

export function joinAll(values: readonly Value[]): Value {
  if (values.length <= 8) return values.reduce(join, NOTHING);
  // Halving keeps a long list from taking quadratic time.
  const middle = values.length >> 1;
  return join(joinAll(values.slice(0, middle)), joinAll(values.slice(middle)));
}

/** True if code that read `before` could have behaved otherwise with `after`. */
export function grows(before: Value, after: Value): boolean {
  if (before === after) return false;
  if (!covers(before.taint, after.taint)) return true;
  if (before.things !== after.things) {
    const sites = new Set(before.things.map((thing) => thing.site ?? thing));
    if (after.things.some((thing) => !sites.has(thing.site ?? thing))) return true;
  }
  if (before.isUnknown) return false;
  return after.isUnknown || after.constants.some((item) => !before.constants.includes(item));
}
