import type { Node } from '@babel/types';
import { CLEAN, union, type Taint } from '../domain/taint.js';
import { join, joinAll, UNDEFINED, type Value } from '../domain/value.js';
import { contentsOf } from '../language/contents.js';
import type { Machine } from '../machine.js';

export interface Call {
  readonly node: Node;
  readonly args: Value[];
  readonly receiver: Value;
  isNew: boolean;
  /** The arguments after `args`, where their number is not known. */
  spread: { elements: Value; order: Taint } | undefined;
  /** The taint of the call itself, if a rule names it as a source. */
  readonly source?: Taint;
}

/** What a function from outside the project does. */
export type Model = (m: Machine, call: Call) => Value;

export type Models = Readonly<Record<string, Model>>;

export function callOf(node: Node, args: Value[], receiver = UNDEFINED): Call {
  return { node, args, receiver, isNew: false, spread: undefined };
}

export function argumentAt({ args, spread }: Call, index: number): Value {
  return (
    args[index] ?? (spread ? join(spread.elements, UNDEFINED).tainted(spread.order) : UNDEFINED)
  );
}

export function allArguments({ args, spread }: Call, first = 0): Value {
  const given = joinAll(first > 0 ? args.slice(first) : args);
  return spread ? join(given, spread.elements) : given;
}

/** The taint of everything in the arguments, as the callee would read it out. */
export function taintOfArguments(m: Machine, call: Call, first = 0): Taint {
  return union(contentsOf(m, allArguments(call, first), call.node), call.spread?.order ?? CLEAN);
}

/** The last argument, if it is a function. */
export function callbackOf({ args }: Call): Value | undefined {
  return args.at(-1)?.isFunction ? args.at(-1) : undefined;
}

/** One model under several names, which are separated by spaces. */
export function named(names: string, model: Model, prefix = ''): Models {
  return Object.fromEntries(names.split(' ').map((name) => [prefix + name, model]));
}

export function tableOf(models: Models): ReadonlyMap<string, Model> {
  return new Map(Object.entries(models));
}
