import { without, type Origin, type Taint } from '../domain/taint.js';
import type { Cell, Thing } from '../domain/thing.js';
import { contentsOf } from '../language/contents.js';
import type { Machine } from '../machine.js';

export function isOwnKey({ name }: Origin): boolean {
  return name === 'ctx.publicKey';
}

/**
 * A node may put its own vote into the list by hand, and skip its own message. Once everyone is
 * heard, each node then holds the same votes, though it made one of them itself.
 */
export class OwnVotes {
  private readonly sent = new Set<Origin>();
  private readonly filledByHandler = new Set<Thing>();
  private readonly filledByHand = new Set<Thing>();

  constructor(private readonly m: Machine) {}

  noteSent(taint: Taint): void {
    for (const { origin } of taint) this.sent.add(origin);
  }

  noteMember(collection: Thing, isHandling: boolean): void {
    const isKnown = this.filledByHandler.has(collection);
    const isByHand = isHandling
      ? !isKnown && contentsOf(this.m, collection.value).length > 0
      : isKnown;
    if (isByHand) this.filledByHand.add(collection);
    if (isHandling) this.filledByHandler.add(collection);
  }

  /** The wait is over, so what this node added is as agreed as what it received. */
  settle(): void {
    const isShared = (origin: Origin): boolean => this.sent.has(origin) || isOwnKey(origin);
    const things = new Set(this.filledByHand);
    const clean = (cell: Cell | undefined): void => {
      if (!cell) return;
      const { value } = cell;
      if (value.isTainted)
        this.m.store.replace(cell, value.withTaint(without(value.taint, isShared)));
      for (const thing of value.things) if (thing.site && !thing.closure) things.add(thing);
    };
    for (const { restCell, keysCell, orderCell, fields } of things) {
      for (const cell of [restCell, keysCell, orderCell, ...(fields?.values() ?? [])]) clean(cell);
    }
  }
}
