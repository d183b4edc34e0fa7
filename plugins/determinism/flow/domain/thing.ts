import type { Class, Function as FunctionNode, Node } from '@babel/types';
import type { ValueKind } from '../../rule-context.js';
import type { Frame } from '../language/frame.js';
import type { Behaviour } from '../models/externals.js';
import type { Model } from '../models/model.js';
import type { PromiseState } from '../timing/promises.js';
import type { Task } from '../timing/task.js';
import { CLEAN, type Taint } from './taint.js';
import { NOTHING, Value, type Meaning } from './value.js';

/** Work that may still be changing a cell while other code reads it. */
export interface Racer {
  /** Whether it may or may not have finished by now. */
  readonly isRacing: boolean;
  readonly taint: Taint;
  /** What a reader gets. */
  observe(value: Value): Value;
  /** The value without the taint that `observe` added. */
  forgive(value: Value): Value;
}

/** Messages that may still be arriving while other code reads what their handler has collected. */
export interface Inbox {
  observe(value: Value): Value;
}

/** What a sort that can tie leaves undecided: every property but those that it compared. */
export interface Ties {
  readonly compared: ReadonlySet<string>;
  readonly taint: Taint;
}

/** A callback that must run again if what it read changes. */
export interface Watcher {
  readonly start: number;
  wake(): void;
}

/** A variable or a property. Times are ticks of the store's clock. */
export class Cell {
  writtenAt: number;
  /** When its value was last replaced on every path. */
  definedAt: number;
  readAt = -1;
  /** Its last read before the innermost loop that has read it. */
  earlierReadAt = -1;
  /** The value with which a loop last came to rest, and when. */
  settled: Value | undefined = undefined;
  settledAt = -1;
  /** What it holds on every path, whatever is undone. */
  floor: Value = NOTHING;
  racer: Racer | undefined = undefined;
  inbox: Inbox | undefined = undefined;
  watchers: Set<Watcher> | undefined = undefined;
  accessor: { get?: Value; set?: Value } | undefined = undefined;

  constructor(
    public value: Value,
    readonly birth: number,
  ) {
    this.writtenAt = this.definedAt = birth;
  }
}

export interface Closure {
  /** Undefined for a class with no constructor. */
  readonly node: FunctionNode | undefined;
  readonly frame: Frame;
  /** The object that holds it as a method, where `super` starts. */
  readonly home?: Thing;
  readonly classNode?: Class;
}

/** An object, as made by one execution of one expression. */
export class Thing {
  readonly value: Value;
  fields: Map<string, Cell> | undefined = undefined;
  /** What it inherits from. */
  parent: Value | undefined = undefined;
  /** The canonical name of something from outside the project. */
  name: string | undefined = undefined;
  closure: Closure | undefined = undefined;
  model: Model | undefined = undefined;
  /** For an outside thing: what its name tells, and the canonical names of its members. */
  behaviour: Behaviour | undefined = undefined;
  memberNames: Map<string, string> | undefined = undefined;
  timer: Task | undefined = undefined;
  /** For a database: it runs statements in the order of their calls. */
  isSerial = false;
  promise: PromiseState | undefined = undefined;
  private ownItems: readonly Value[] | undefined = undefined;
  /** The file that a descriptor or stream is open on. */
  path: Value | undefined = undefined;
  sizeMeaning: Meaning | undefined = undefined;
  /** It stands for many objects, so a write adds to a property and never replaces it. */
  isMany = false;
  /** The thing whose cells it shares, once it is folded together with others. */
  summary: Thing | undefined = undefined;
  /** It is a summary of things that different places make. */
  isCrowd = false;
  /** It may have properties that the analysis has not seen. */
  isOpen: boolean;
  /** If a handler sorts it once every message is in, which no arrival undoes: what decides that order. */
  lastOrder: Taint | undefined = undefined;
  /** It was sorted after a wait for messages, so running their handler again adds nothing to it. */
  isSortedAfterWait = false;
  /** It is an element of a list whose sort can tie. */
  ties: Ties | undefined = undefined;
  visitedIn = 0;
  restCell: Cell | undefined = undefined;
  keysCell: Cell | undefined = undefined;
  orderCell: Cell | undefined = undefined;

  constructor(
    readonly kind: ValueKind,
    readonly site: Node | undefined,
    readonly birth: number,
  ) {
    this.isOpen = kind === 'data' || kind === 'external';
    this.value = new Value([this], NOTHING.constants, this.isOpen, CLEAN, undefined);
  }

  /** The elements of an array by position, for as long as it is not changed. */
  get items(): readonly Value[] | undefined {
    return (this.summary ?? this).ownItems;
  }

  set items(items: readonly Value[] | undefined) {
    (this.summary ?? this).ownItems = items;
  }

  /** Elements, and properties whose names are not known. */
  get rest(): Cell {
    return (this.restCell ??= new Cell(NOTHING, this.birth));
  }

  /** The names of the properties in `rest`. */
  get keys(): Cell {
    return (this.keysCell ??= new Cell(NOTHING, this.birth));
  }

  /** Its taint tells what decides the order of the elements or keys. */
  get order(): Cell {
    return (this.orderCell ??= new Cell(NOTHING, this.birth));
  }

  define(key: string, value: Value): Cell {
    const cell = new Cell(value, this.birth);
    (this.fields ??= new Map()).set(key, cell);
    return cell;
  }
}
