import type { Node } from '@babel/types';
import { CLEAN, union, withStep, type Taint } from '../domain/taint.js';
import type { Cell, Thing } from '../domain/thing.js';
import { NOTHING, UNKNOWN, type Value } from '../domain/value.js';
import type { Machine } from '../machine.js';
import { accumulates } from './accumulation.js';

/** One pass of a loop or handler that meets its elements in an order that differs between nodes. */
export interface Disorder {
  readonly start: number;
  readonly taint: Taint;
  /** A test has singled out an element, such as the greatest, or the last of all. */
  isDecided: boolean;
  /** That test is of the sender, which is another for each element. */
  picksSender?: boolean;
  /** The list that an index runs over. */
  walked?: Value;
}

function racersOf(cell: Cell): Taint {
  return cell.racer?.isRacing ? cell.racer.taint : CLEAN;
}

/** `list = list || []` and `seen = true` leave the same whichever pass comes last. */
function isSameEveryTime(cell: Cell, value: Value): boolean {
  if (value.isUnknown && value.things.length === 0) return false;
  if (value.things.length === 0) return value.isExact && value.constants.length === 1;
  return value.things.every(
    (thing) =>
      (thing.kind !== 'external' && cell.value.things.includes(thing)) ||
      (!thing.isOpen && !thing.fields && (thing.restCell?.value ?? NOTHING) === NOTHING),
  );
}

/** Where the last write wins: what decides which write is the last. */
function lastWriterOf(m: Machine, cell: Cell, value: Value): Taint {
  const { disorder } = m;
  const isShuffled = disorder && cell.birth < disorder.start && !disorder.isDecided;
  const races = racersOf(cell);
  if (!isShuffled && races.length === 0) return CLEAN;
  if (!isSameEveryTime(cell, value)) return union(races, isShuffled ? disorder.taint : CLEAN);
  return value.constants.every((item) => cell.value.constants.includes(item)) ? CLEAN : races;
}

/** Assigns to a variable or a property. `isSure` is false where it may be another that is meant. */
export function write(m: Machine, cell: Cell, value: Value, node: Node, isSure: boolean): void {
  let stored = value;
  if (m.disorder ?? cell.racer) {
    if (accumulates(node) && !value.mayBeString) {
      stored = m.npl.counted(cell, cell.racer?.forgive(value) ?? value, node);
    } else {
      stored = value.tainted(withStep(lastWriterOf(m, cell, value), node, 'decides what is kept'));
    }
  }
  m.scheduler.noteWrite(cell);
  m.npl.noteWrite(cell);
  if (isSure) m.store.replace(cell, stored);
  else m.store.add(cell, stored);
}

/** Something is added to a thing that remembers the order of its additions. */
export function noteOrder(m: Machine, thing: Thing, node: Node, given: Taint = CLEAN): void {
  const { disorder } = m;
  if (thing.isSortedAfterWait && m.npl.isHandling) return;
  const shuffled = disorder && thing.birth < disorder.start ? disorder.taint : CLEAN;
  const taint = union(union(given, shuffled), racersOf(thing.order));
  if (taint.length > 0) {
    m.store.add(thing.order, NOTHING.tainted(withStep(taint, node, 'sets the order of entries')));
  }
  m.scheduler.noteWrite(thing.order);
}

/** Overlapping work that gives an object different properties does so in no fixed order. */
export function noteNewKey(m: Machine, object: Thing, node: Node): void {
  const start = m.scheduler.current?.start ?? -1;
  if (object.birth >= start && !object.orderCell) return;
  const races = withStep(racersOf(object.order), node, 'sets the order of properties');
  if (races.length > 0) m.store.add(object.order, NOTHING.tainted(races));
  m.scheduler.noteWrite(object.order);
}

/** A collection gains or loses a member. `key` is its key, or whatever decides that it does. */
export function noteMembership(m: Machine, thing: Thing, key: Value): void {
  thing.items = undefined;
  m.store.add(thing.keys, key.tainted(m.npl.noteMember(thing)));
  m.scheduler.noteWrite(thing.keys);
}

/** Stores a value under a key or an index that is not known. */
export function addUnnamed(m: Machine, thing: Thing, key: Value, value: Value, node: Node): void {
  for (const stored of value.things) stored.isMany = true;
  const isCount = accumulates(node);
  const { rest } = thing;
  noteMembership(m, thing, key);
  m.store.add(rest, isCount ? (rest.racer?.forgive(value) ?? value) : value);
  if (isCount) m.scheduler.noteWrite(rest);
  if (thing.kind !== 'array') noteOrder(m, thing, node);
}

/** Adds elements at the end of a list or a set. `order` decides their order among themselves. */
export function append(m: Machine, list: Thing, elements: Value, node: Node, order: Taint): void {
  for (const stored of elements.things) stored.isMany = true;
  // A set's size depends on which of its elements are equal.
  noteMembership(m, list, list.kind === 'set' ? UNKNOWN.tainted(elements.taint) : UNKNOWN);
  m.store.add(list.rest, elements.isTainted ? elements.noted(node, 'added to a list') : elements);
  noteOrder(m, list, node, order);
}
