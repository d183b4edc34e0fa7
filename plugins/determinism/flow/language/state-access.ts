import type { Function as FunctionNode } from '@babel/types';
import { union } from '../domain/taint.js';
import { UNDEFINED, type Value } from '../domain/value.js';
import { commit } from '../effects.js';
import type { Machine } from '../machine.js';
import { taintOfArguments, type Call } from '../models/model.js';
import { contentsOf } from './contents.js';

const READS = 'reads state';
const WRITES = 'writes state';

/**
 * A function that begins with one of the two directives is the door to a store in state. Its first
 * call is followed like any other, so a source in it is found. Later ones count as a read or a
 * write of a file there: to follow a B-tree at every call would use up the whole budget.
 */
export function stateAccess(m: Machine, node: FunctionNode, call: Call): Value | undefined {
  const kind = node.body.type === 'BlockStatement' && node.body.directives[0]?.value.value;
  const first = kind === READS || kind === WRITES ? m.budget.resultOf(node) : undefined;
  if (!first) return undefined;
  const given = taintOfArguments(m, call);
  if (kind === READS) return m.data(call.node, union(given, contentsOf(m, first)));
  commit(m, { node: call.node, label: 'a write to the store', resources: [] }, given);
  return UNDEFINED;
}
