import type { Node } from '@babel/types';
import { Fate, type Taint } from '../domain/taint.js';
import type { Constant, Value } from '../domain/value.js';
import type { Machine } from '../machine.js';

/**
 * Files whose names differ between nodes. Such a name is harmless if the file is renamed or
 * removed before the round ends, as in an atomic write.
 */
export class ScratchFiles {
  // One evaluation of a name gives one list of constants, however it is passed on.
  private readonly names = new Map<readonly Constant[], { taint: Taint; node: Node }>();

  constructor(private readonly m: Machine) {}

  /** False if the name is not followed, and must be judged at once. */
  create(path: Value, taint: Taint, node: Node): boolean {
    if (!path.mayBeString || this.m.origins.isSweeping) return false;
    if (taint.length > 0) this.names.set(path.constants, { taint, node });
    return true;
  }

  /** False if no such file was made. */
  remove(path: Value): boolean {
    return this.names.delete(path.constants);
  }

  endRound(): void {
    for (const { taint, node } of this.names.values()) {
      this.m.origins.settle(taint, Fate.Diverges, node, 'names a file in state');
    }
    this.names.clear();
  }
}
