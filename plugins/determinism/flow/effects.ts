import type { Node } from '@babel/types';
import { Fate, type Taint } from './domain/taint.js';
import type { Machine } from './machine.js';
import { mayRepeat, type Effect } from './timing/conflicts.js';

/** Something that consensus compares is changed, with data of this taint. */
export function commit(m: Machine, effect: Effect, data: Taint): void {
  const { node, label } = effect;
  const { origins, disorder } = m;
  origins.settle(data, Fate.Diverges, node, `reaches ${label}`);
  origins.settle(m.store.conditions(), Fate.Diverges, node, `decides whether ${label} happens`);
  if (disorder && !disorder.isDecided && mayRepeat(effect, disorder.start)) {
    origins.settle(disorder.taint, Fate.Diverges, node, `sets the order of ${label}`);
  }
  m.scheduler.noteEffect(effect);
}

/** Data goes where nodes may differ: a log, an NPL message or a private file. */
export function discard(m: Machine, data: Taint, node: Node, destination: string): void {
  m.origins.settle(data, Fate.Harmless, node, `goes to ${destination}`);
  m.origins.settle(m.store.conditions(), Fate.Harmless, node, `decides what goes to ${destination}`);
}

/** Data goes into code that the analysis cannot see. */
export function escape(m: Machine, data: Taint, node: Node, name: string): void {
  m.origins.settle(data, Fate.Escaped, node, `is passed to ${name}, which cannot be analysed,`);
}
