import type { Output } from '../report.js';
import { mapLeaves, type Json } from './slots.js';
import { leavesOf, type Move } from './visit.js';

export const ID_NAME = /id$|^(?:no|num|number|index|ref|key)$/i;

/**
 * A sequence that is changed gets other ids in its replies: the second order is now the first, or
 * a hash of the ledger has moved. This carries the new ids into the moves that sent the old ones.
 */
export class Rebinding {
  private readonly changes = new Map<Json, { name: string; value: Json }>();

  learn(before: readonly Output[] | undefined, now: readonly Output[]): void {
    if (before?.length !== now.length) return;
    for (const [index, reply] of before.slice(0, 8).entries()) {
      const leaves = new Map(
        leavesOf(now.slice(index, index + 1)).map((leaf) => [leaf.path, leaf]),
      );
      for (const { path, name, value: old } of leavesOf([reply])) {
        const value = leaves.get(path)?.value;
        if (value !== undefined && value !== old) this.changes.set(old, { name, value });
      }
    }
  }

  apply(move: Move): Move {
    if (this.changes.size === 0) return move;
    const inputs = move.inputs.map(({ user, data }) => ({
      user,
      data: mapLeaves(data, ({ name, value }) => {
        const change = this.changes.get(value);
        // Equal numbers are often chance, such as an amount and a balance.
        const isSame = typeof value === 'string' || change?.name === name || ID_NAME.test(name);
        return isSame ? change?.value : undefined;
      }),
    }));
    return { ...move, inputs };
  }
}
