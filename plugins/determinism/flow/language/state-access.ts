import type { Function as FunctionNode } from '@babel/types';
import { union } from '../domain/taint.js';
import { joinAll, UNDEFINED, type Value } from '../domain/value.js';
import { commit } from '../effects.js';
import type { Machine } from '../machine.js';
import type { Call } from '../models/model.js';
import { contentsOf } from './contents.js';

const READS = 'reads state';
const WRITES = 'writes state';

const resultsByRun = new WeakMap<Machine, Map<FunctionNode, Value>>();

/** One value stands for all that a function reads. With one a call, each would meet all the rest. */
function stored(m: Machine, node: FunctionNode): Value {
  const results = resultsByRun.get(m) ?? new Map<FunctionNode, Value>();
  const value = results.get(node) ?? m.data(node);
  for (const thing of value.things) thing.isMany = true;
  resultsByRun.set(m, results.set(node, value));
  return value;
}

/**
 * A function that begins with one of the two directives is the door to a store in state. Its first
 * call is followed like any other, so a source in it is found. Later ones count as a read or a
 * write of a file there: to follow a B-tree at every call would use up the whole budget.
 */
export function stateAccess(m: Machine, node: FunctionNode, call: Call): Value | undefined {
  const kind = node.body.type === 'BlockStatement' && node.body.directives[0]?.value.value;
  const first = kind === READS || kind === WRITES ? m.budget.resultOf(node) : undefined;
  if (!first) return undefined;
  // What a write saves may be in its object already, as a record that was changed in place is.
  const parts = kind === WRITES ? [call.receiver, ...call.args] : call.args;
  const given = contentsOf(m, joinAll(parts));
  if (kind === READS) return stored(m, node).tainted(union(given, contentsOf(m, first)));
  commit(m, { node: call.node, label: 'a write to the store', resources: [] }, given);
  return UNDEFINED;
}
