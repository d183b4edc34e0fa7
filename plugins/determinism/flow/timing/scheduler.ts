import type { Node } from '@babel/types';
import { CLEAN, union, type Taint } from '../domain/taint.js';
import type { Cell, Watcher } from '../domain/thing.js';
import type { Value } from '../domain/value.js';
import { isolated } from '../language/jumps.js';
import type { Machine } from '../machine.js';
import type { Effect, Resource } from './conflicts.js';
import { Task, type TaskKind } from './task.js';

// Older work that nothing awaited has had every chance to race.
const MAX_PENDING = 64;
const MAX_RERUNS = 24;

interface Listener extends Watcher {
  run(): void;
  runs: number;
}

/** Tracks work that overlaps, and callbacks that may run at any time. */
export class Scheduler {
  current: Task | undefined;
  /** When the running code last waited for I/O or a timer. */
  lastWait = -1;
  private pending: Task[] = [];
  private readonly stale = new Set<Listener>();
  private readonly deferred: (() => void)[] = [];

  constructor(private readonly m: Machine) {}

  /** Runs work that its caller need not wait for. */
  spawn(node: Node, kind: TaskKind, work: (task: Task) => void): Task {
    const task = new Task(this.m, node, kind, this.current);
    this.current = task;
    work(task);
    this.current = task.parent;
    task.end = this.m.store.tick();
    if (task.isSettled || !(task.effects ?? task.writes)) return task;
    for (const cell of task.writes ?? []) cell.racer = task;
    if (this.pending.push(task) > MAX_PENDING) this.pending.shift();
    return task;
  }

  /** The running code waits for something outside the process. */
  wait(): void {
    this.lastWait = this.m.store.tick();
    if (this.current) this.current.isLate = true;
  }

  /** The running code waits until a task is done. */
  join(task: Task): void {
    if (task.isLate) this.wait();
    if (task === this.current) return;
    if (this.current) this.current.timer ??= task.timer;
    if (task.isSettled) return task.heir?.isSettled === false ? task.heir.disown(task) : undefined;
    this.drop(task);
    task.heir = this.current;
    this.current?.inherit(task);
  }

  drop(task: Task): void {
    task.isSettled = true;
    const index = this.pending.lastIndexOf(task);
    if (index >= 0) this.pending.splice(index, 1);
  }

  /** Code whose callers are unknown runs at another time than all work so far. */
  dropAll(): void {
    for (const task of this.pending) task.isSettled = true;
    this.pending = [];
  }

  /** A race is blamed on the outermost call that hands on the promise, where `await` belongs. */
  attribute(result: Value, node: Node): void {
    const task = result.things.length === 1 ? result.things[0]?.promise?.maker : undefined;
    if (task?.kind === 'work' && !task.isSettled) task.node = node;
  }

  /** The taint of unfinished work that changes any of these. */
  racesFor(resources: readonly Resource[]): Taint {
    let taint = CLEAN;
    for (const task of this.pending) {
      const changesOne = resources.some((resource) => task.effects?.has(resource));
      if (changesOne && task.isRunning) taint = union(taint, task.taint);
    }
    return taint;
  }

  noteEffect(effect: Effect): void {
    const task = this.lateTask();
    for (const resource of effect.resources) task?.addEffect(resource, effect);
  }

  noteWrite(cell: Cell): void {
    this.lateTask()?.addWrite(cell);
  }

  /** A call or a loop's pass has ended. True if it left work running, which any branch may meet. */
  outlives(start: number): boolean {
    if ((this.pending.at(-1)?.start ?? -1) < start) return false;
    const unfinished = this.pending.filter((task) => task.start > start);
    for (const task of unfinished) task.arm = this.m.store.arm;
    return unfinished.length > 0;
  }

  /** Whether work that was sure to be unfinished after the wait at `earlierWait` may now be done. */
  hasBegunToRace(earlierWait: number): boolean {
    return this.lastWait > earlierWait && this.pending.some(({ end }) => end >= earlierWait);
  }

  /** Runs a callback now, and again whenever something that it read has changed. */
  listen(run: () => void): void {
    const listener: Listener = {
      start: this.m.store.tick(),
      runs: 0,
      run,
      wake: () => void (this.m.store.watcher !== listener && this.stale.add(listener)),
    };
    this.runListener(listener);
  }

  /** Called between statements, which is as often as a callback could see a change. */
  runStaleListeners(): void {
    if (this.stale.size === 0 || this.m.store.watcher) return;
    for (const listener of this.stale) {
      this.stale.delete(listener);
      const isOver = this.m.origins.isSweeping || this.m.budget.isExhausted;
      if (listener.runs < MAX_RERUNS && !isOver) this.runListener(listener);
    }
  }

  /** Keeps work until the code that is loading has ended. */
  defer(work: () => void): void {
    this.deferred.push(work);
  }

  runDeferred(): void {
    for (let work; (work = this.deferred.shift());) isolated(this.m, work);
    this.runStaleListeners();
  }

  private runListener(listener: Listener): void {
    const { m } = this;
    const { watcher } = m.store;
    const { disorder } = m;
    listener.runs++;
    m.store.watcher = listener;
    m.disorder = undefined;
    // It may never be called, so what it assigns is added to what was there.
    m.store.choose({ condition: CLEAN }, [() => (isolated(m, listener.run), true)], true);
    m.disorder = disorder;
    m.store.watcher = watcher;
    this.stale.delete(listener);
  }

  private lateTask(): Task | undefined {
    let task = this.current;
    while (task && !task.isLate) task = task.parent;
    return task;
  }
}
