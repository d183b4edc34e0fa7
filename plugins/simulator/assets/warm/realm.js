// Gives every run the globals and built-ins as a new process has them. A new vm context would cost
// more than the run, and Node's own objects would be foreign to it. So all runs share one realm, in
// which every object that they share is watched, and what a run changed is undone when it leaves.
const { unwrap, wrap } = require('../node/patch.js');

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const { getPrototypeOf, isExtensible, setPrototypeOf } = Reflect;
const { getOwnPropertySymbols, hasOwn, is, keys: enumerableKeys } = Object;
const FIELDS = ['value', 'get', 'set', 'writable', 'enumerable', 'configurable'];
const LEAF_KEYS = ['length', 'name', 'prototype', 'constructor'];

const records = new Map();
const ignored = new WeakSet();
/** Plain functions and their empty prototypes. They are most of the objects, and only gain properties. */
const leaves = [];
const others = [];
/** Objects that were changed by other means than assignment and `delete`. */
const suspects = new Set();

function describe(object) {
  const descriptors = new Map(
    ownKeys(object).map((key) => [key, getOwnPropertyDescriptor(object, key)]),
  );
  const all = [...descriptors.keys()];
  const writable = all.filter((key) => descriptors.get(key).writable);
  return {
    object,
    descriptors,
    prototype: getPrototypeOf(object),
    wasExtensible: isExtensible(object),
    enumerableCount: enumerableKeys(object).length,
    symbolCount: getOwnPropertySymbols(object).length,
    writable,
    values: writable.map((key) => descriptors.get(key).value),
    deletable: all.filter(
      (key) =>
        !writable.includes(key) &&
        descriptors.get(key).configurable &&
        key !== 'name' &&
        key !== 'length',
    ),
  };
}

/** Takes an object, and all that it leads to, as they are now for how every run must find them. */
function watch(given) {
  const object = unwrap(given);
  if (Object(object) !== object || records.has(object) || ignored.has(object)) return given;
  const record = describe(object);
  const isLeaf = [...record.descriptors.keys()].every((key) => LEAF_KEYS.includes(key));
  records.set(object, record);
  (isLeaf ? leaves : others).push(record);
  watch(record.prototype);
  for (const { value } of record.descriptors.values()) watch(value);
  return given;
}

function looksUnchanged({ object, writable, values, deletable, enumerableCount, symbolCount }) {
  for (let index = 0; index < writable.length; index++) {
    if (object[writable[index]] !== values[index]) return false;
  }
  for (let index = 0; index < deletable.length; index++) {
    if (!hasOwn(object, deletable[index])) return false;
  }
  return (
    enumerableKeys(object).length === enumerableCount &&
    getOwnPropertySymbols(object).length === symbolCount
  );
}

const isSame = (a, b) => a && b && FIELDS.every((field) => is(a[field], b[field]));

function put(object, key, descriptor) {
  return descriptor ? defineProperty(object, key, descriptor) : deleteProperty(object, key);
}

function restore({ object, descriptors, prototype, wasExtensible }, changes) {
  let isWhole = getPrototypeOf(object) === prototype && isExtensible(object) === wasExtensible;
  for (const key of new Set([...ownKeys(object), ...descriptors.keys()])) {
    const descriptor = getOwnPropertyDescriptor(object, key);
    if (isSame(descriptor, descriptors.get(key))) continue;
    // A polluted Object.prototype must not lend it a `get` or a `value`.
    if (descriptor) setPrototypeOf(descriptor, null);
    changes.push({ object, key, descriptor });
    isWhole = put(object, key, descriptors.get(key)) && isWhole;
  }
  return isWhole;
}

/** Gives what it undid, or undefined if the realm is beyond repair, as after `Object.freeze`. */
function undo() {
  const changes = [];
  let isWhole = true;
  // This code runs on the same built-ins, so any failure counts as such.
  try {
    for (let index = 0; index < others.length; index++) {
      if (!looksUnchanged(others[index])) suspects.add(others[index]);
    }
    for (let index = 0; index < leaves.length; index++) {
      if (enumerableKeys(leaves[index].object).length > 0) suspects.add(leaves[index]);
    }
    for (const record of suspects) isWhole = restore(record, changes) && isWhole;
    suspects.clear();
  } catch {
    isWhole = false;
  }
  return isWhole ? changes : undefined;
}

/** Puts back a run's own changes, when it goes on after other runs. */
function redo(changes) {
  for (const { object, key, descriptor } of changes) {
    suspects.add(records.get(object));
    put(object, key, descriptor);
  }
}

function suspect(object) {
  const record = records.get(unwrap(object));
  if (record) suspects.add(record);
}

const RESHAPERS = [
  ...['defineProperty', 'defineProperties', 'setPrototypeOf'],
  ...['preventExtensions', 'seal', 'freeze'],
];
for (const owner of [Object, Reflect]) {
  for (const name of RESHAPERS) wrap(owner, name, (call, args) => (suspect(args[0]), call()));
}
for (const name of ['__defineGetter__', '__defineSetter__']) {
  wrap(Object.prototype, name, (call, _, self) => (suspect(self), call()));
}
const protoAccessor = getOwnPropertyDescriptor(Object.prototype, '__proto__');
wrap(protoAccessor, 'set', (call, _, self) => (suspect(self), call()));
defineProperty(Object.prototype, '__proto__', protoAccessor);

module.exports = { watch, undo, redo, ignore: (object) => (ignored.add(object), object) };
