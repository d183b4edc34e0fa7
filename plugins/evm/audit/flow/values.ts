import type { TypeName } from 'solidity-ast';
import { typeNamed, type AnyNode } from '../syntax.js';

/** A node, with the calls and modifiers that led to it, outermost first. */
export type Site = readonly AnyNode[];

/** A test of who the caller is. */
export interface Guard {
  /** The caller equals a trusted address, or has an entry in a mapping. */
  kind: 'identity' | 'membership';
  /** The state that it trusts. */
  variables: readonly string[];
  usesOrigin: boolean;
  site: Site;
}

/** What holds once a condition has passed. */
export interface Facts {
  guards: readonly Guard[];
  /** Inputs that were matched against state or the caller. */
  vetted: readonly string[];
  /** Inputs that were found to be the caller. */
  callers?: readonly string[];
  /** Variables that were found to be zero or false. */
  unset?: readonly string[];
}

/** 'never' is for an outcome that cannot happen. */
export type Outcome = Facts | 'never';

export interface BlockValue {
  name: string;
  /** The time and height have honest uses. The other values mostly pose as randomness. */
  isClock: boolean;
  isHashed: boolean;
  /** Kept from an earlier block, as a deadline is. */
  isStored?: boolean;
  site: Site;
}

/** A place in storage: `users.balance` for `users[a].balance`, with `a` among its keys. */
export interface Slot {
  variable: string;
  keys: readonly Value[];
}

/** What is known of an expression without running it. */
export interface Value {
  type?: TypeName | null;
  slot?: Slot;
  /** Of a local: whether it holds a copy, or points into storage. */
  isCopy?: boolean;
  /** What it is exactly, conversions aside. */
  is?:
    | 'sender'
    | 'origin'
    | 'signer'
    | 'this'
    | 'zero'
    | 'constant'
    | 'balance'
    | 'fixedCall'
    | 'created';
  /** Of a constant: its name or its text. */
  label?: string;
  /** The result of a subtraction. */
  isDifference?: boolean;
  /** The parts of the call that it is made from: parameters, msg.sender, msg.value, msg.data. */
  inputs: readonly string[];
  /** The state that it is made from. */
  variables: readonly string[];
  blockValues: readonly BlockValue[];
  /** The calls whose success it tells. */
  results: readonly AnyNode[];
  whenTrue: Outcome;
  whenFalse: Outcome;
  /** The members of a tuple. */
  parts?: readonly Value[];
}

export const NO_FACTS: Facts = { guards: [], vetted: [] };
export const UNKNOWN: Value = {
  inputs: [],
  variables: [],
  blockValues: [],
  results: [],
  whenTrue: NO_FACTS,
  whenFalse: NO_FACTS,
};
export const CONSTANT: Value = { ...UNKNOWN, is: 'constant' };
export const ZERO: Value = { ...UNKNOWN, is: 'zero', whenTrue: 'never' };
/** Stands among the variables for what the contract holds, of ether or of a token. */
export const HOLDINGS = 'this balance';
export const OWN_BALANCE: Value = { ...UNKNOWN, is: 'balance', variables: [HOLDINGS] };
export const TRUE: Value = { ...CONSTANT, whenFalse: 'never' };

export const union = <T>(...lists: (readonly T[])[]): T[] => [...new Set(lists.flat())];

export const isCaller = ({ is }: Value): boolean =>
  is === 'sender' || is === 'origin' || is === 'signer';

/** Whether one storage path is, or holds, the other. */
export const overlaps = (a: string, b: string): boolean =>
  `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);

export function both(a: Outcome, b: Outcome): Outcome {
  if (a === 'never' || b === 'never') return 'never';
  return {
    guards: union(a.guards, b.guards),
    vetted: union(a.vetted, b.vetted),
    callers: union(a.callers ?? [], b.callers ?? []),
    unset: union(a.unset ?? [], b.unset ?? []),
  };
}

/** The caller is tested only if both ways test it. */
export function either(a: Outcome, b: Outcome): Outcome {
  if (a === 'never') return b;
  if (b === 'never') return a;
  return {
    guards: a.guards.length > 0 && b.guards.length > 0 ? union(a.guards, b.guards) : [],
    vetted: a.vetted.filter((input) => b.vetted.includes(input)),
    callers: a.callers?.filter((input) => b.callers?.includes(input)),
    unset: a.unset?.filter((variable) => b.unset?.includes(variable)),
  };
}

/** A new value that is computed from these. */
export const derivedFrom = (...values: readonly Value[]): Value => ({
  ...UNKNOWN,
  inputs: union(...values.map(({ inputs }) => inputs)),
  variables: union(...values.map(({ variables }) => variables)),
  blockValues: union(...values.map(({ blockValues }) => blockValues)),
  results: union(...values.map(({ results }) => results)),
});

export function hashOf(value: Value): Value {
  const blockValues = value.blockValues.map((source) => ({ ...source, isHashed: true }));
  return { ...derivedFrom(value), type: typeNamed('bytes32'), blockValues };
}

/** A value that is one of the two. */
export function oneOf(a: Value, b: Value): Value {
  if (a === b) return a;
  // Context._msgSender() of a forwarder, or a recovery that gives zero on failure, is still the caller.
  const caller = [a, b].find(
    (value, index) =>
      isCaller(value) && ([b, a][index]?.inputs ?? []).every((input) => input.startsWith('msg.')),
  );
  return {
    ...derivedFrom(a, b),
    type: a.type ?? b.type,
    slot: a.slot ?? b.slot,
    isCopy: a.isCopy ?? b.isCopy,
    is: a.is === b.is ? a.is : caller?.is,
    whenTrue: either(a.whenTrue, b.whenTrue),
    whenFalse: either(a.whenFalse, b.whenFalse),
    parts: a.parts?.map((part, index) => oneOf(part, b.parts?.[index] ?? UNKNOWN)),
  };
}

export const negated = (value: Value): Value => ({
  ...derivedFrom(value),
  whenTrue: value.whenFalse,
  whenFalse: value.whenTrue,
});

/** The value as it is seen later, remembering the facts under which it was made. */
export const madeUnder = (value: Value, facts: Facts): Value => ({
  ...value,
  whenTrue: both(value.whenTrue, facts),
  whenFalse: both(value.whenFalse, facts),
});
