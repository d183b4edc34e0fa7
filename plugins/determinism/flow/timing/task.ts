import type { Node } from '@babel/types';
import type { Region } from '../domain/store.js';
import { without, type Taint } from '../domain/taint.js';
import type { Cell, Racer } from '../domain/thing.js';
import type { Value } from '../domain/value.js';
import type { Machine } from '../machine.js';
import type { Effect, Resource } from './conflicts.js';

export type TaskKind = 'work' | 'timer';

/**
 * Asynchronous work. It is run to its end as soon as it starts, and keeps a record of what it
 * would really have done later, so that whatever comes before it is awaited can be found to race.
 */
export class Task implements Racer {
  readonly start: number;
  end = Infinity;
  /** It has waited for I/O or a timer, so the rest of it runs at no fixed time. */
  isLate = false;
  isSettled = false;
  /** It settles a promise. */
  endsWait = false;
  /** The timer that it is, or has waited for. */
  timer: Node | undefined = undefined;
  /** The call that started it, deep inside the helper that `node` calls. */
  private readonly innermost: Node;
  effects: Map<Resource, Effect> | undefined = undefined;
  writes: Set<Cell> | undefined = undefined;
  /** The arm that started it. */
  arm: Region | undefined;
  /** The task that awaited it, and took over its record. */
  heir: Task | undefined = undefined;

  constructor(
    private readonly m: Machine,
    /** The call that is blamed for a race. */
    public node: Node,
    readonly kind: TaskKind,
    readonly parent: Task | undefined,
  ) {
    this.innermost = node;
    this.start = m.store.tick();
    this.arm = m.store.arm;
    if (kind === 'timer') this.timer = node;
  }

  /** False once it is awaited, and in code that cannot follow the branch that started it. */
  get isRunning(): boolean {
    if (this.isSettled) return false;
    for (let arm = this.arm; arm; arm = arm.outerArm) if (arm.isExcluded) return false;
    return true;
  }

  /** Whether it may or may not have finished by now. */
  get isRacing(): boolean {
    const { scheduler, npl } = this.m;
    // A deadline is how every NPL vote ends.
    if (this.kind === 'timer' && npl.isWaiting) return false;
    return this.isRunning && scheduler.lastWait > this.end;
  }

  get taint(): Taint {
    const { origins } = this.m;
    if (this.parent?.kind === 'timer' && !this.parent.endsWait) return this.parent.taint;
    return this.kind === 'timer'
      ? origins.hazard('timer-race', this.node, 'A timer')
      : origins.hazard(
          'concurrent-work',
          this.node,
          'Work that overlaps other work',
          this.innermost,
        );
  }

  observe(value: Value): Value {
    if (this.isSettled) return value;
    const uncertain = value.withConstants(value.constants, true);
    return this.isRacing ? uncertain.tainted(this.taint) : uncertain;
  }

  forgive(value: Value): Value {
    if (!value.isTainted || !this.isRacing) return value;
    const own = this.taint[0]?.origin;
    return value.withTaint(without(value.taint, (origin) => origin === own));
  }

  addEffect(resource: Resource, effect: Effect): void {
    (this.effects ??= new Map()).set(resource, effect);
  }

  addWrite(cell: Cell): void {
    if (cell.birth < this.start) (this.writes ??= new Set()).add(cell);
  }

  inherit(done: Task): void {
    for (const [resource, effect] of done.effects ?? []) this.addEffect(resource, effect);
    for (const cell of done.writes ?? []) this.addWrite(cell);
  }

  /** Gives up what it inherited from a task that other code has now awaited too. */
  disown(done: Task): void {
    for (const [resource, effect] of done.effects ?? []) {
      if (this.effects?.get(resource) === effect) this.effects.delete(resource);
    }
    for (const cell of done.writes ?? []) {
      this.writes?.delete(cell);
      if (cell.racer === this) cell.racer = undefined;
    }
  }
}
