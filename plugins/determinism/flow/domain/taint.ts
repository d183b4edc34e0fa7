import type { Node } from '@babel/types';
import type { Place } from '../../project/project.js';
import type { Rule, Source } from '../../rule.js';
import type { VolatileSql } from '../sql/scan.js';

/** What became of a source, from the mildest fate to the worst. */
export enum Fate {
  Unused,
  Harmless,
  Escaped,
  Diverges,
}

/** One step of a trace. Steps link backwards, so flows share their beginnings. */
export interface Step {
  readonly node: Node;
  readonly note: string;
  readonly previous: Step | undefined;
}

/** One place in the source that yields a node-dependent value. */
export interface Origin {
  readonly id: number;
  readonly place: Place;
  /** The call or read. For SQL, the string that holds it, if any. */
  readonly node: Node | undefined;
  readonly name: string;
  readonly rule: Rule;
  readonly source: Source;
  /** Set on text that is only a source once a database runs it. */
  readonly sql: VolatileSql | undefined;
  fate: Fate;
  /** The way to its fate. */
  ending: Step | undefined;
  /** The further sinks that it reaches, once it is known to diverge. */
  others: Step[] | undefined;
  /** Enough is known of it, so it needs no more following, which keeps the sets small. */
  isClosed: boolean;
  /** It lies in an installed package, and its place is where the project enters that. */
  isInPackage: boolean;
  /** What it shares with other origins that one change would mend, such as the file that they read. */
  cause: unknown;
}

export interface Flow {
  readonly origin: Origin;
  readonly last: Step | undefined;
}

/** The sources that a value depends on, in order of their ids. */
export type Taint = readonly Flow[];

export const CLEAN: Taint = [];

// A value with more sources than this leaves steps out of their traces, which keeps the cost down.
const MAX_TRACED = 64;

function isOpen({ origin }: Flow): boolean {
  return !origin.isClosed;
}

export function covers(known: Taint, other: Taint): boolean {
  if (known === other) return true;
  let index = 0;
  for (const flow of other) {
    while ((known[index]?.origin.id ?? Infinity) < flow.origin.id) index++;
    if (known[index]?.origin !== flow.origin && isOpen(flow)) return false;
  }
  return true;
}

export function union(a: Taint, b: Taint): Taint {
  if (b.length === 0) return a;
  if (a.length === 0) return b;
  if (covers(a, b)) return a;
  const merged: Flow[] = [];
  let index = 0;
  for (const flow of b) {
    for (let own; (own = a[index]) && own.origin.id <= flow.origin.id; index++) {
      if (isOpen(own)) merged.push(own);
    }
    if (isOpen(flow) && merged.at(-1)?.origin !== flow.origin) merged.push(flow);
  }
  return index < a.length ? merged.concat(a.slice(index).filter(isOpen)) : merged;
}

export function unionAll(taints: readonly Taint[]): Taint {
  if (taints.length <= 2) return taints.reduce(union, CLEAN);
  const middle = taints.length >> 1;
  return union(unionAll(taints.slice(0, middle)), unionAll(taints.slice(middle)));
}

export function without(taint: Taint, isDropped: (origin: Origin) => boolean): Taint {
  return taint.length === 0 ? taint : taint.filter(({ origin }) => !isDropped(origin));
}

/** Drops SQL text, which differs nowhere until it is run. */
export function active(taint: Taint): Taint {
  return without(taint, (origin) => origin.sql !== undefined);
}

export function withStep(taint: Taint, node: Node, note: string): Taint {
  if (taint.length === 0 || taint.length > MAX_TRACED) return taint;
  return taint.map(({ origin, last }) => ({ origin, last: { node, note, previous: last } }));
}
