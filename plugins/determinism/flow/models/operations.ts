import { CLEAN, union, withStep, type Taint } from '../domain/taint.js';
import { join, joinAll, NULL, UNDEFINED, type Value } from '../domain/value.js';
import { callValue } from '../language/calls.js';
import { isolated, raise } from '../language/jumps.js';
import type { Machine } from '../machine.js';
import { asInputOutput } from '../timing/promises.js';
import { callbackOf, callOf, type Call } from './model.js';

/** How an operation hands over its result. */
export type Style = 'sync' | 'promise' | 'callback';

export function errorOf(m: Machine, { node }: Call): Value {
  return m.instance('Error()', node).value;
}

/** What decides whether the option `signal` of a call fires. */
function taintOfSignal({ args }: Call): Taint {
  const signals = args.flatMap(({ things }) =>
    things.flatMap(({ kind, fields }) => (kind === 'object' && fields?.get('signal')?.value) || []),
  );
  return joinAll(signals).taint;
}

/** A call that is given a signal fails where that fires first. */
export function mayAbort(m: Machine, call: Call): void {
  const taint = taintOfSignal(call);
  if (taint.length > 0) raise(m, errorOf(m, call), withStep(taint, call.node, 'aborts this'));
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
  if (style === 'promise' && !callback) {
    return asInputOutput(m, call.node, () => (mayAbort(m, call), work())).tainted(failure);
  }
  m.scheduler.spawn(call.node, 'work', () => {
    m.scheduler.wait();
    const result = work();
    if (!callback) return;
    const error = join(NULL, errorOf(m, call)).tainted(union(failure, taintOfSignal(call)));
    const self = m.data(call.node, result.taint);
    isolated(m, () => void callValue(m, callback, callOf(call.node, [error, result], self)));
  });
  return UNDEFINED;
}
