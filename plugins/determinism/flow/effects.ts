import type { Node } from '@babel/types';
import { CLEAN, Fate, type Taint } from './domain/taint.js';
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
  const races = effect.isQueued ? CLEAN : m.scheduler.racesFor(effect.resources);
  origins.settle(races, Fate.Diverges, node, `races with ${label}`);
  m.scheduler.noteEffect(effect);
}

/** Data goes where nodes may differ: a log, an NPL message or a private file. */
export function discard(m: Machine, data: Taint, node: Node, destination: string): void {
  m.origins.settle(data, Fate.Harmless, node, `goes to ${destination}`);
  m.origins.settle(
    m.store.conditions(),
    Fate.Harmless,
    node,
    `decides what goes to ${destination}`,
  );
}

/** Data goes into code that the analysis cannot see. */
export function escape(m: Machine, data: Taint, node: Node, name: string): void {
  const note = `is passed to ${name}, which cannot be analysed,`;
  m.origins.settle(data, Fate.Escaped, node, note);
  // A statement that is handed to unknown code is most likely run by it.
  for (const mark of data) {
    const { sql } = mark.origin;
    if (sql?.isInStatement) m.origins.settle(m.schema.activate(mark), Fate.Escaped, node, note);
  }
}
