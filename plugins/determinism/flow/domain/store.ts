import type { Node } from '@babel/types';
import { Summaries } from './summaries.js';
import { active, CLEAN, union, withStep, type Taint } from './taint.js';
import { Cell, type Watcher } from './thing.js';
import { grows, join, NOTHING, type Value } from './value.js';

/** A stretch of execution: one arm of a choice, or something that a jump can leave. */
export class Region {
  /** What decides whether the rest of the region runs. */
  condition: Taint = CLEAN;
  /** For an arm: the values from before it, of the cells that it changed. */
  before: Map<Cell, Value> | undefined = undefined;
  /** The values that cells had when a jump left the region. */
  atExit: Map<Cell, Value> | undefined = undefined;
  lastExit = -1;
  isLeft = false;
  /** What was returned or thrown. */
  carried: Value = NOTHING;
  /** For an arm: it cannot have run, seen from the code that is running now. */
  isExcluded = false;

  constructor(
    readonly start: number,
    readonly outerArm: Region | undefined,
  ) {}
}

export interface Choice {
  condition: Taint;
  test?: Node;
}

/** One way through a choice. It returns false if it always jumps away. */
export type Arm = () => boolean;

/**
 * The values of all cells, and the conditions under which the present code runs. Cells change in
 * place; an arm's changes are undone for its siblings, and merged where the paths meet.
 */
export class Store {
  private clock = 0;
  readonly regions: Region[] = [];
  private readonly left: Region[] = [];
  arm: Region | undefined;
  /** When the innermost loop began its present pass. */
  passStart = -1;
  /** When the innermost loop began. */
  private loopStart = -1;
  loopDepth = 0;
  watcher: Watcher | undefined;
  readonly summaries: Summaries = new Summaries(this);

  get now(): number {
    return this.clock;
  }

  tick(): number {
    return ++this.clock;
  }

  cell(value: Value): Cell {
    return new Cell(value, this.clock);
  }

  read(cell: Cell): Value {
    if (cell.definedAt < this.passStart) {
      if (cell.readAt < this.loopStart) cell.earlierReadAt = cell.readAt;
      cell.readAt = this.clock;
    }
    if (this.watcher && cell.birth < this.watcher.start) {
      (cell.watchers ??= new Set()).add(this.watcher);
    }
    const value = cell.racer ? cell.racer.observe(cell.value) : cell.value;
    return cell.inbox ? cell.inbox.observe(value) : value;
  }

  replace(cell: Cell, value: Value): void {
    this.change(cell, value);
    cell.definedAt = this.clock;
  }

  add(cell: Cell, value: Value): void {
    this.change(cell, this.joined(cell.value, value));
  }

  /** Changes a cell on every path at once, for facts that no undo may lose. */
  force(cell: Cell, value: Value): void {
    this.wake(cell, value);
    cell.value = value;
  }

  /** Gives a cell a value that no undo takes away. */
  raiseFloor(cell: Cell, value: Value): void {
    this.add(cell, value);
    cell.floor = cell.value;
  }

  private joined(a: Value, b: Value): Value {
    const value = join(a, b);
    return value.things === a.things ? value : this.summaries.compact(value);
  }

  /** What decides whether the present code runs, counting only regions begun after `since`. */
  conditions(since = -1): Taint {
    let taint = CLEAN;
    for (let index = this.regions.length - 1; index >= 0; index--) {
      const region = this.regions[index];
      if (!region || region.start <= since) break;
      taint = union(taint, region.condition);
    }
    return taint;
  }

  open(): Region {
    const region = new Region(this.tick(), this.arm);
    this.regions.push(region);
    return region;
  }

  /** From here on, the region may have been left: later writes in it are not certain. */
  mayLeave(region: Region, at = this.tick()): void {
    if (region.lastExit < 0) this.left.push(region);
    region.lastExit = Math.max(region.lastExit, at);
    this.tick();
  }

  /** A jump to the end of `target`. What decides the jump now decides the rest of the target. */
  jump(target: Region, value: Value, cause: Taint = CLEAN): void {
    const deciding = union(this.conditions(target.start - 1), cause);
    target.condition = union(target.condition, deciding);
    target.carried = this.joined(target.carried, value.tainted(deciding));
    target.isLeft = true;
  }

  /** The process may end here. What decides that now decides all that is still to run. */
  abort(): void {
    const [outermost] = this.regions;
    if (outermost) outermost.condition = this.conditions();
  }

  close(region: Region): void {
    this.regions.pop();
    if (region.lastExit < 0) return;
    this.left.splice(this.left.lastIndexOf(region), 1);
    for (const [cell, value] of region.atExit ?? []) {
      this.merge(cell, join(cell.value, value).tainted(region.condition));
    }
  }

  /** Runs every arm from the same state and merges them. False if none of them completes. */
  choose({ condition, test }: Choice, arms: readonly Arm[], mayBeSkipped = false): boolean {
    const deciding = test
      ? withStep(active(condition), test, 'decides a branch')
      : active(condition);
    const regions: Region[] = [];
    let results: Map<Cell, { value: Value; arms: number }> | undefined;
    let completing = mayBeSkipped ? 1 : 0;

    for (const arm of arms) {
      const region = this.openArm(deciding);
      const completes = arm();
      this.closeArm(region);
      if (completes) {
        completing++;
        regions.push(region);
      }
      for (const [cell, before] of region.before ?? []) {
        if (completes) {
          const earlier = (results ??= new Map()).get(cell);
          const value = earlier ? this.joined(earlier.value, cell.value) : cell.value;
          results.set(cell, { value, arms: (earlier?.arms ?? 0) + 1 });
        }
        this.undo(cell, before);
      }
    }
    for (const region of regions) region.isExcluded = false;
    for (const [cell, { value, arms: writers }] of results ?? []) {
      this.merge(
        cell,
        (writers < completing ? this.joined(cell.value, value) : value).tainted(deciding),
      );
    }
    return completing > 0;
  }

  /** Runs one pass of a loop. True if it read a value that a further pass would find changed. */
  pass(loopStart: number, body: (region: Region) => void): boolean {
    const { passStart: outerStart, loopStart: outerLoop } = this;
    this.loopStart = loopStart;
    const region = this.openArm(CLEAN);
    this.passStart = region.start;
    this.loopDepth++;
    body(region);
    this.loopDepth--;
    for (const [cell, before] of region.before ?? []) {
      this.summaries.foldRepeats(before, cell.value, loopStart);
    }
    this.passStart = outerStart;
    this.loopStart = outerLoop;
    this.closeArm(region);
    region.isExcluded = false;

    let isStale = false;
    for (const [cell, before] of region.before ?? []) {
      let value = this.joined(before, cell.value).tainted(region.condition);
      // What only an inner loop read, that loop has already seen at its full size.
      const isInner = cell.earlierReadAt < region.start && cell.readAt <= cell.settledAt;
      const seen = (isInner && cell.settledAt > region.start && cell.settled) || before;
      if (cell.readAt >= region.start && grows(seen, value)) {
        isStale = true;
        // A string that is built up would grow for ever.
        if (value.constants !== before.constants && before.mayBeString) {
          value = value.withConstants(value.constants, true);
        }
      }
      this.undo(cell, before);
      this.merge(cell, value);
      cell.settled = value;
      cell.settledAt = this.clock;
    }
    return isStale;
  }

  private openArm(condition: Taint): Region {
    const region = this.open();
    region.condition = condition;
    return (this.arm = region);
  }

  private closeArm(region: Region): void {
    this.regions.pop();
    this.arm = region.outerArm;
    region.isExcluded = true;
  }

  private merge(cell: Cell, value: Value): void {
    this.change(cell, value);
    cell.definedAt = cell.birth;
  }

  private undo(cell: Cell, value: Value): void {
    this.keepForExits(cell);
    cell.value = join(value, cell.floor);
    cell.definedAt = cell.birth;
  }

  private change(cell: Cell, value: Value): void {
    const { arm } = this;
    if (arm && cell.birth < arm.start && !arm.before?.has(cell)) {
      (arm.before ??= new Map()).set(cell, cell.value);
    }
    this.keepForExits(cell);
    this.force(cell, value);
  }

  private keepForExits(cell: Cell): void {
    for (const region of this.left) {
      if (region.lastExit <= cell.writtenAt) continue;
      // A `try` may be left at any time, but what it made itself ends with it.
      if (region.lastExit === Infinity && cell.birth >= region.start) continue;
      region.atExit ??= new Map();
      region.atExit.set(cell, this.joined(region.atExit.get(cell) ?? NOTHING, cell.value));
    }
    cell.writtenAt = this.clock;
  }

  private wake(cell: Cell, value: Value): void {
    if (!cell.watchers || !grows(cell.value, value)) return;
    for (const watcher of cell.watchers) watcher.wake();
  }
}
