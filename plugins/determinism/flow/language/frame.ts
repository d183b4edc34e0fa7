import type { Node } from '@babel/types';
import type { Variable } from '../../syntax/scopes.js';
import type { Region } from '../domain/store.js';
import { Cell, type Thing } from '../domain/thing.js';
import { UNDEFINED, type Value } from '../domain/value.js';

/** A statement that `break` or `continue` can leave. */
export interface JumpTarget {
  readonly region: Region;
  readonly kind: 'break' | 'continue' | 'label';
  readonly labels: readonly string[];
  readonly outer: JumpTarget | undefined;
}

/** One activation of a function or module. */
export class Frame {
  cells: (Cell | undefined)[] = [];
  /** `this`, `arguments` and the function itself. An arrow function takes those of its parent. */
  self: Value;
  args: readonly Value[];
  callee: Thing | undefined;
  /** Where `return` leads. */
  exit: Region | undefined = undefined;
  targets: JumpTarget | undefined = undefined;
  /** Collects what a generator yields. */
  yielded: Thing | undefined = undefined;

  constructor(
    readonly node: Node,
    readonly parent: Frame | undefined,
    private readonly birth: number,
  ) {
    this.self = parent?.self ?? UNDEFINED;
    this.args = parent?.args ?? [];
    this.callee = parent?.callee;
  }

  cellOf(variable: Variable): Cell {
    if (this.node !== variable.owner && this.parent) return this.parent.cellOf(variable);
    return (this.cells[variable.slot] ??= new Cell(UNDEFINED, this.birth));
  }

  /** The same variables, for running a piece of the function after the function has ended. */
  detached(exit: Region | undefined): Frame {
    const { cells, self, args, callee } = this;
    const frame = new Frame(this.node, this.parent, this.birth);
    return Object.assign(frame, { cells, self, args, callee, exit });
  }
}
