import { CLEAN, type Taint } from '../domain/taint.js';
import { join, NULL, UNDEFINED, type Value } from '../domain/value.js';
import { callValue } from '../language/calls.js';
import { isolated } from '../language/jumps.js';
import type { Machine } from '../machine.js';
import { asInputOutput } from '../timing/promises.js';
import { callbackOf, callOf, type Call } from './model.js';

/** How an operation hands over its result. */
export type Style = 'sync' | 'promise' | 'callback';

export function errorOf(m: Machine, { node }: Call): Value {
  return m.instance('Error()', node).value;
}

/** Runs I/O in the style of its API. `failure` decides whether it fails. */
export function perform(
  m: Machine,
  call: Call,
  style: Style,
  work: () => Value,
  failure: Taint = CLEAN,
): Value {
  if (style === 'sync') return work();
  const callback = callbackOf(call);
  if (style === 'promise' && !callback) return asInputOutput(m, call.node, work).tainted(failure);
  m.scheduler.spawn(call.node, 'work', () => {
    m.scheduler.wait();
    const result = work();
    if (!callback) return;
    const error = join(NULL, errorOf(m, call)).tainted(failure);
    const self = m.data(call.node, result.taint);
    isolated(m, () => void callValue(m, callback, callOf(call.node, [error, result], self)));
  });
  return UNDEFINED;
}
