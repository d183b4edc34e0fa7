import type { Node } from '@babel/types';
import { CLEAN, union } from '../domain/taint.js';
import {
  constant,
  join,
  NOTHING,
  UNDEFINED,
  UNKNOWN,
  unknown,
  type Value,
} from '../domain/value.js';
import { callValue, spreadInto } from '../language/calls.js';
import {
  copyProperties,
  elementsOf,
  entriesOf,
  keysOf,
  membershipOf,
} from '../language/contents.js';
import { orderOf, sizeLike, valuesOf } from '../language/contents.js';
import { forEachOf } from '../language/loops.js';
import { getKeyed, getProperty, namesOf, setKeyed } from '../language/properties.js';
import type { Machine } from '../machine.js';
import { append } from '../timing/writes.js';
import { mapList } from './arrays.js';
import { forEachPair } from './collections.js';
import { allArguments, argumentAt, callOf, named } from './model.js';
import type { Call, Model, Models } from './model.js';

function listOf(pick: (m: Machine, object: Value, node: Node) => Value): Model {
  return (m, call) => {
    const object = argumentAt(call, 0);
    const list = m.array(call.node, pick(m, object, call.node), orderOf(m, object));
    return sizeLike(list, object).tainted(object.taint);
  };
}

/** Keeps each name with its own value, where there are few enough to take one by one. */
function pairsOf(m: Machine, object: Value, node: Node): Value {
  const [only] = object.things;
  const fields = object.things.length === 1 && !only?.restCell ? only?.fields : undefined;
  if (!fields || only?.kind !== 'object' || only.isOpen) return entriesOf(m, object, node);
  const pairs = [...fields.keys()].map((key) =>
    m.tuple(node, [constant(key), getProperty(m, object, key, node)]),
  );
  return pairs.reduce(join, NOTHING);
}

function assign(m: Machine, call: Call): Value {
  const target = argumentAt(call, 0);
  const sources = [...call.args.slice(1), ...(call.spread ? [call.spread.elements] : [])];
  for (const source of sources) {
    const copy = m.make('object', call.node);
    copyProperties(m, source, copy, call.node);
    for (const [key, { value }] of copy.fields ?? []) {
      const earlier = copy.isOpen ? getProperty(m, target, key, call.node) : NOTHING;
      setKeyed(m, target, constant(key), join(earlier, value), call.node);
    }
    for (const thing of target.things) {
      thing.isOpen ||= copy.isOpen;
      thing.parent ??= copy.parent;
      if (copy.restCell) m.store.add(thing.rest, copy.rest.value);
      if (copy.keysCell) m.store.add(thing.keys, copy.keys.value);
      if (copy.orderCell) m.store.add(thing.order, copy.order.value);
      for (const cell of copy.isOpen ? (thing.fields?.values() ?? []) : [])
        m.store.add(cell, UNKNOWN);
    }
  }
  return target;
}

function fromEntries(m: Machine, call: Call): Value {
  const { node } = call;
  const object = m.make('object', node).value;
  forEachPair(m, argumentAt(call, 0), node, (key, value) => setKeyed(m, object, key, value, node));
  return object;
}

function defineProperty(m: Machine, call: Call): Value {
  const { node } = call;
  const [target = UNKNOWN, key = UNKNOWN, descriptor = UNKNOWN] = call.args;
  const [get, set, value] = ['get', 'set', 'value'].map((part) =>
    getProperty(m, descriptor, part, node),
  );
  const names = namesOf(key);
  if (!get?.isFunction) setKeyed(m, target, key, value ?? UNKNOWN, node);
  else if (!names) setKeyed(m, target, key, callValue(m, get, callOf(node, [], target)), node);
  for (const name of get?.isFunction ? (names ?? []) : []) {
    for (const thing of target.things) {
      thing.define(name, UNDEFINED).accessor = { get, set: set?.isFunction ? set : undefined };
    }
  }
  return target;
}

function inherit(target: Value, parent: Value): Value {
  for (const thing of target.things) if (parent.things.length > 0) thing.parent = parent;
  return target;
}

function makeArray(m: Machine, call: Call): Value {
  const { node } = call;
  const source = argumentAt(call, 0);
  const isCounted = source.things.some(
    ({ kind, fields }) => kind === 'object' && fields?.has('length'),
  );
  const held = isCounted ? UNDEFINED : elementsOf(m, source, node);
  const size = isCounted ? getProperty(m, source, 'length', node).taint : source.taint;
  const list = sizeLike(m.array(node, held, orderOf(m, source)), source).tainted(size);
  return call.args[1] ? mapList(m, callOf(node, call.args.slice(1), list)) : list;
}

function groupBy(m: Machine, call: Call): Value {
  const { node } = call;
  const groups = m.make('object', node).value;
  const group = m.array(node, NOTHING);
  forEachOf(m, argumentAt(call, 0), node, (element) => {
    const key = callValue(m, argumentAt(call, 1), callOf(node, [element]));
    append(m, group, element, node, key.taint);
    setKeyed(m, groups, key, group.value, node);
  });
  return groups;
}

function applied(m: Machine, fn: Value, call: Call, receiver: Value, list: Value): Value {
  const inner = { ...callOf(call.node, [], receiver), isNew: call.isNew };
  if (list.things.length > 0) spreadInto(m, inner, list, call.node);
  return callValue(m, fn, inner);
}

function bindFunction(
  m: Machine,
  { node, receiver: fn, args: [self = UNDEFINED, ...first] }: Call,
): Value {
  return m.native(node, (_, call) =>
    callValue(m, fn, { ...call, receiver: self, args: [...first, ...call.args] }),
  );
}

function has(m: Machine, object: Value, key: Value): Value {
  return unknown(union(key.taint, membershipOf(m, object)));
}

/** A proxy may answer with its target's properties, or with whatever its `get` gives. */
function makeProxy(m: Machine, call: Call): Value {
  const { node } = call;
  const target = argumentAt(call, 0);
  const trap = getProperty(m, argumentAt(call, 1), 'get', node);
  if (!trap.isFunction) return target;
  const proxy = m.make('object', node);
  proxy.rest.value = callValue(m, trap, callOf(node, [target, UNKNOWN, target]));
  return join(target, proxy.value);
}

export const FUNCTION_METHODS: Models = {
  call: (m: Machine, call: Call) =>
    callValue(m, call.receiver, {
      ...call,
      receiver: argumentAt(call, 0),
      args: call.args.slice(1),
    }),
  apply: (m, call) => applied(m, call.receiver, call, argumentAt(call, 0), argumentAt(call, 1)),
  bind: bindFunction,
};

export const OBJECT_METHODS: Models = {
  hasOwnProperty: (m: Machine, call: Call) => has(m, call.receiver, argumentAt(call, 0)),
};

/** What lies below the top level stays shared with the original, which can only add flows. */
function clone(m: Machine, call: Call): Value {
  const original = argumentAt(call, 0);
  const copies = original.things.map((thing) => {
    if (thing.kind !== 'object') return thing;
    const copy = m.make('object', call.node);
    copyProperties(m, thing.value, copy, call.node);
    return copy;
  });
  return original.withThings(copies);
}

const first: Model = (_, call) => argumentAt(call, 0);

export const OBJECT_MODELS: Models = {
  ...named('Object.keys Object.getOwnPropertyNames Reflect.ownKeys', listOf(keysOf)),
  'Object.values': listOf(valuesOf),
  'Object.entries': listOf(pairsOf),
  'Object.assign': assign,
  'Object.fromEntries': fromEntries,
  'Object.groupBy': groupBy,
  ...named('Object.defineProperty Reflect.defineProperty', defineProperty),
  ...named('Object Object.freeze Object.seal Object.preventExtensions', first),
  ...named('structuredClone lodash.cloneDeep lodash.clone', clone),
  'Object.create': (m, call) => inherit(m.make('object', call.node).value, argumentAt(call, 0)),
  'Object.setPrototypeOf': (_, call) => inherit(argumentAt(call, 0), argumentAt(call, 1)),
  'Object.getPrototypeOf': (_, call) => argumentAt(call, 0).things[0]?.parent ?? UNKNOWN,
  ...named('Object.hasOwn Reflect.has', (m, call) =>
    has(m, argumentAt(call, 0), argumentAt(call, 1)),
  ),
  'Reflect.get': (m, call) => getKeyed(m, argumentAt(call, 0), argumentAt(call, 1), call.node),
  'Reflect.set': (m, call) => {
    setKeyed(m, argumentAt(call, 0), argumentAt(call, 1), argumentAt(call, 2), call.node);
    return UNKNOWN;
  },
  'Reflect.apply': (m, call) =>
    applied(m, argumentAt(call, 0), call, argumentAt(call, 1), argumentAt(call, 2)),
  'Reflect.construct': (m, call) =>
    applied(m, argumentAt(call, 0), { ...call, isNew: true }, UNDEFINED, argumentAt(call, 1)),
  Proxy: makeProxy,
  ...named('Array.from Array.fromAsync', makeArray),
  ...named('Array Array.of', (m, call) => {
    const given = allArguments(call);
    return m.array(call.node, given).value.tainted(call.args.length === 1 ? given.taint : CLEAN);
  }),
  'Array.isArray': (_, call) => unknown(argumentAt(call, 0).taint),
};
