import type { Node } from '@babel/types';
import { active, CLEAN, union, type Taint } from '../domain/taint.js';
import type { Cell, Thing } from '../domain/thing.js';
import { constant, join, joinAll, NOTHING, UNDEFINED, UNKNOWN, unknown } from '../domain/value.js';
import type { Value } from '../domain/value.js';
import type { Machine } from '../machine.js';
import { getUnnamedMember } from '../models/globals.js';
import { callOf } from '../models/model.js';
import { callValue } from './calls.js';
import { findCell, partOf, readCell } from './properties.js';

/** Keeps a Map's entries apart from its methods and properties. */
export const ENTRY = 'entry:';

const MAX_READS_WHEN_EXHAUSTED = 500;

let traversals = 0;

/** What a thing holds under names that are not known. */
export function restOf(m: Machine, thing: Thing): Value {
  const { rest } = thing;
  if (thing.isOpen && rest.value.things.length === 0) {
    rest.value = join(rest.value, Object.assign(partOf(thing), { isMany: true }).value);
  }
  return m.store.read(rest);
}

function readOrder(m: Machine, thing: Thing): Taint {
  return thing.lastOrder ?? m.store.read(thing.order).taint;
}

/** What decides the order of a collection's elements or keys. */
export function orderOf(m: Machine, { things }: Value): Taint {
  let taint = CLEAN;
  for (const thing of things) taint = union(taint, readOrder(m, thing));
  return taint;
}

/** What decides which elements or keys a collection has. */
export function membershipOf(m: Machine, { things, taint }: Value): Taint {
  return things.reduce((all, thing) => union(all, m.store.read(thing.keys).taint), taint);
}

export function sizeOf(m: Machine, thing: Thing): Value {
  const keys = m.store.read(thing.keys);
  // Of unknown data, the length is as uncertain as anything in it.
  const hidden = thing.isOpen && thing.restCell ? thing.restCell.value.taint : CLEAN;
  return unknown(union(keys.taint, hidden)).withMeaning(thing.sizeMeaning);
}

/** Gives a new collection one element for each of another's. */
export function sizeLike(made: Thing, original: Value): Value {
  for (const { sizeMeaning, keysCell } of original.things) {
    made.sizeMeaning ??= sizeMeaning;
    if (!keysCell) continue;
    made.keys.racer ??= keysCell.racer;
    made.keys.value = made.keys.value.tainted(keysCell.value.taint);
  }
  return made.value;
}

function ownEntries(thing: Thing): [string, Cell][] {
  const entries = [...(thing.fields ?? [])];
  return thing.kind === 'map' ? entries.filter(([key]) => key.startsWith(ENTRY)) : entries;
}

export function keysOf(m: Machine, { things, taint }: Value): Value {
  const keys = things.flatMap((thing) => [
    m.store.read(thing.keys),
    thing.isOpen || thing.kind === 'array' ? UNKNOWN : NOTHING,
    // A property that was only looked for is not there.
    ...ownEntries(thing)
      .filter(([, cell]) => m.store.read(cell) !== UNDEFINED || cell.accessor)
      .map(([key]) => constant(key.replace(ENTRY, ''))),
  ]);
  return (things.length > 0 ? joinAll(keys) : UNKNOWN).tainted(taint);
}

export function valuesOf(m: Machine, { things, taint }: Value, node: Node): Value {
  const values = things.flatMap((thing) => [
    restOf(m, thing),
    thing.kind === 'external' ? getUnnamedMember(m, thing, node) : NOTHING,
    ...ownEntries(thing).map(([, cell]) => readCell(m, cell, thing, node)),
  ]);
  return (things.length > 0 ? joinAll(values) : UNKNOWN).tainted(taint);
}

export function entriesOf(m: Machine, value: Value, node: Node): Value {
  return m.tuple(node, [keysOf(m, value), valuesOf(m, value, node)]);
}

function iterated(m: Machine, thing: Thing, node: Node): Value {
  if (thing.kind === 'map') return entriesOf(m, thing.value, node);
  const custom = findCell(thing, 'Symbol.iterator') ?? findCell(thing, 'Symbol.asyncIterator');
  if (!custom) return restOf(m, thing);
  const iterator = callValue(m, custom.value, callOf(node, [], thing.value));
  const results = iterator.things.map((made) => {
    const next = findCell(made, 'next');
    if (!next) return restOf(m, made);
    return valuesOf(m, callValue(m, next.value, callOf(node, [], made.value)), node);
  });
  return joinAll(results);
}

/** What `for…of` and spreading give. */
export function elementsOf(m: Machine, { things, taint }: Value, node: Node): Value {
  if (things.length === 0) return m.data(node, taint);
  return joinAll(things.map((thing) => iterated(m, thing, node))).tainted(taint);
}

/**
 * The taint of everything in a value, however deep. `user` is the code that turns it into text or
 * bytes, which also runs getters and `toJSON`, and reveals what outside objects hold.
 */
export function contentsOf(m: Machine, value: Value, user?: Node, ignoresOrder = false): Taint {
  if (value.things.length === 0) return value.taint;
  // Only a `user` can bring a first source to light.
  if (!user && m.origins.all.length === 0) return CLEAN;
  const traversal = ++traversals;
  const waiting = [value];
  let taint = CLEAN;
  let reads = 0;
  for (let next; (next = waiting.pop()); reads++) {
    if (reads > MAX_READS_WHEN_EXHAUSTED && m.budget.isExhausted) break;
    taint = union(taint, next.taint);
    for (const thing of next.things) {
      if (thing.visitedIn >= traversal || thing.kind === 'function') continue;
      thing.visitedIn = traversal;
      const toJson = user && thing.kind === 'object' ? findCell(thing, 'toJSON')?.value : undefined;
      if (user && toJson?.isFunction) {
        waiting.push(callValue(m, toJson, callOf(user, [], thing.value)));
        continue;
      }
      if (thing.name !== undefined && user) waiting.push(getUnnamedMember(m, thing, user));
      if (thing.kind === 'external' && !thing.site && !thing.fields && !thing.restCell) continue;
      if (!ignoresOrder) taint = union(taint, readOrder(m, thing));
      if (thing.ties) taint = union(taint, thing.ties.taint);
      waiting.push(m.store.read(thing.rest));
      if (thing.keysCell) waiting.push(m.store.read(thing.keysCell));
      if (thing.promise) waiting.push(m.store.read(thing.promise.result));
      if (thing.parent?.things[0]?.kind === 'external') waiting.push(thing.parent);
      if (!thing.fields) continue;
      for (const [key, cell] of thing.fields) {
        if (!user) waiting.push(m.store.read(cell));
        else if (!key.startsWith('#')) waiting.push(readCell(m, cell, thing, user));
      }
    }
  }
  m.budget.chargeReads(reads);
  return taint;
}

/** A value as an operator sees it. `textUser` is the code that asks for it as a string. */
export function asPrimitive(m: Machine, value: Value, textUser?: Node): Value {
  if (value.things.length === 0) return value;
  let taint = contentsOf(m, value);
  for (const thing of value.things) {
    if (textUser && thing.name === 'Date()') {
      taint = union(taint, m.origins.hazard('date-text', textUser, 'A Date turned into text'));
    }
    const site = thing.kind === 'object' ? thing.site : undefined;
    const custom = site && (findCell(thing, 'toString') ?? findCell(thing, 'valueOf'));
    if (site && custom) {
      taint = union(taint, callValue(m, custom.value, callOf(site, [], thing.value)).taint);
    }
  }
  return value.withThings(NOTHING.things).withConstants(value.constants, true).withTaint(taint);
}

/** `{...source}`: gives a new object the properties of another, but for those `omitted`. */
export function copyProperties(
  m: Machine,
  source: Value,
  target: Thing,
  node: Node,
  omitted: readonly string[] = [],
): void {
  const isSure = source.things.length === 1 && source.constants.length === 0;
  const taint = active(source.taint);
  const addUnnamed = (cell: Cell, value: Value): void => {
    if (value !== NOTHING) m.store.add(cell, value);
  };
  addUnnamed(target.rest, NOTHING.tainted(taint));
  addUnnamed(target.order, NOTHING.tainted(orderOf(m, source)));
  for (const thing of source.things) {
    target.isOpen ||= thing.isOpen;
    if (thing.restCell) addUnnamed(target.rest, m.store.read(thing.restCell));
    if (thing.keysCell) addUnnamed(target.keys, m.store.read(thing.keysCell));
    if (thing.kind === 'external') copyOutside(m, thing, target, node, omitted);
    for (const [key, cell] of thing.fields ?? []) {
      const value = omitted.includes(key) ? UNDEFINED : readCell(m, cell, thing, node);
      if (value === UNDEFINED) continue;
      const earlier = target.fields?.get(key);
      if (!earlier) target.define(key, isSure ? value : join(value, UNDEFINED));
      else if (isSure && !thing.isOpen) m.store.replace(earlier, value);
      else m.store.add(earlier, value);
    }
    // Unknown data may replace any property that is already there.
    for (const cell of thing.isOpen ? (target.fields?.values() ?? []) : [])
      m.store.add(cell, UNKNOWN);
  }
}

/** A copy of `ctx` or of a module still has its members, so it inherits them. */
function copyOutside(
  m: Machine,
  thing: Thing,
  target: Thing,
  node: Node,
  omitted: readonly string[],
): void {
  if (thing.site === undefined) {
    target.parent ??= thing.value;
    return;
  }
  const hidden = getUnnamedMember(m, thing, node, omitted);
  if (hidden.isTainted) target.define('(copied)', hidden);
}
