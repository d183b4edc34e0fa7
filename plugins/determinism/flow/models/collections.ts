import type { Node } from '@babel/types';
import { namesOfKey } from '../domain/constants.js';
import { active, CLEAN, union } from '../domain/taint.js';
import type { Thing } from '../domain/thing.js';
import { join, joinAll, NOTHING, UNDEFINED, unknown, type Value } from '../domain/value.js';
import { callValue } from '../language/calls.js';
import { elementsOf, entriesOf, ENTRY, keysOf, membershipOf } from '../language/contents.js';
import { orderOf, sizeLike, valuesOf } from '../language/contents.js';
import { forEachOf } from '../language/loops.js';
import { getProperty } from '../language/properties.js';
import type { Machine } from '../machine.js';
import { addUnnamed, append, noteMembership, noteOrder, write } from '../timing/writes.js';
import { argumentAt, callOf, named, type Call, type Model, type Models } from './model.js';

function setEntry(m: Machine, map: Thing, key: Value, stored: Value, node: Node): void {
  const value = stored.isTainted ? stored.noted(node, 'stored in a Map') : stored;
  const names = namesOfKey(key);
  if (!names) return addUnnamed(m, map, key, value.tainted(active(key.taint)), node);
  for (const name of names) {
    const cell = map.fields?.get(ENTRY + name) ?? map.define(ENTRY + name, UNDEFINED);
    write(m, cell, value, node, names.length === 1 && !map.isMany);
  }
  noteMembership(m, map, key);
  noteOrder(m, map, node);
}

function getEntry(m: Machine, map: Thing, key: Value, node: Node): Value {
  const names = namesOfKey(key);
  const members = m.store.read(map.keys).taint;
  if (!names) return valuesOf(m, map.value, node).tainted(members);
  const cells = names.map(
    (name) => map.fields?.get(ENTRY + name) ?? map.define(ENTRY + name, UNDEFINED),
  );
  return joinAll([map.rest, ...cells].map((cell) => m.store.read(cell)));
}

/** Hands each `[key, value]` of a list to `put`. */
export function forEachPair(
  m: Machine,
  pairs: Value,
  node: Node,
  put: (key: Value, value: Value) => void,
): void {
  forEachOf(m, pairs, node, (pair) =>
    put(getProperty(m, pair, '0', node), getProperty(m, pair, '1', node)),
  );
}

function makeMap(m: Machine, { node, args: [pairs] }: Call): Value {
  const map = m.make('map', node);
  if (!pairs) return map.value;
  const items = pairs.things.length === 1 ? pairs.things[0]?.items : undefined;
  for (const list of items?.map((item) => m.tuple(node, [item])) ?? [pairs]) {
    forEachPair(m, list, node, (key, value) => setEntry(m, map, key, value, node));
  }
  return sizeLike(map, pairs);
}

function makeSet(m: Machine, { node, args: [list] }: Call): Value {
  const set = m.make('set', node);
  if (!list) return set.value;
  append(m, set, elementsOf(m, list, node), node, orderOf(m, list));
  return sizeLike(set, list);
}

function view(pick: (m: Machine, collection: Value, node: Node) => Value): Model {
  return (m, { node, receiver }) =>
    sizeLike(m.array(node, pick(m, receiver, node), orderOf(m, receiver)), receiver).tainted(
      receiver.taint,
    );
}

function remove(m: Machine, call: Call): Value {
  const { taint } = argumentAt(call, 0);
  for (const thing of call.receiver.things) noteMembership(m, thing, NOTHING.tainted(taint));
  return unknown(union(taint, membershipOf(m, call.receiver)));
}

function forEach(argumentsOf: (m: Machine, call: Call, element: Value) => Value[]): Model {
  return (m, call) => {
    forEachOf(m, call.receiver, call.node, (element) => {
      const args = [...argumentsOf(m, call, element), call.receiver];
      callValue(m, argumentAt(call, 0), callOf(call.node, args));
    });
    return UNDEFINED;
  };
}

const SHARED: Models = {
  has: (m, call) => unknown(union(argumentAt(call, 0).taint, membershipOf(m, call.receiver))),
  ...named('delete clear', remove),
};

export const MAP_METHODS: Models = {
  ...SHARED,
  get(m, call) {
    const { node, receiver } = call;
    const key = argumentAt(call, 0);
    const values = receiver.things.map((map) => getEntry(m, map, key, node));
    return join(joinAll(values), UNDEFINED).tainted(union(receiver.taint, active(key.taint)));
  },
  set(m, call) {
    const { node, receiver } = call;
    const value = argumentAt(call, 1).tainted(active(receiver.taint));
    for (const map of receiver.things) setEntry(m, map, argumentAt(call, 0), value, node);
    return receiver;
  },
  keys: view(keysOf),
  values: view(valuesOf),
  entries: view(entriesOf),
  forEach: forEach((m, { node }, entry) => ['1', '0'].map((at) => getProperty(m, entry, at, node))),
};

export const SET_METHODS: Models = {
  ...SHARED,
  add(m, call) {
    const { node, receiver } = call;
    for (const set of receiver.things) append(m, set, argumentAt(call, 0), node, CLEAN);
    return receiver;
  },
  ...named('keys values', view(elementsOf)),
  forEach: forEach((_, __, element) => [element, element]),
};

export const COLLECTION_MODELS: Models = {
  ...named('Map WeakMap', makeMap),
  ...named('Set WeakSet', makeSet),
};
