import type { Node } from '@babel/types';
import { namesOfKey, patternOf, textsOf } from '../domain/constants.js';
import { active, CLEAN, union } from '../domain/taint.js';
import { Thing, type Cell } from '../domain/thing.js';
import { HOLE, join, joinAll, NOTHING, UNDEFINED, UNKNOWN, unknown } from '../domain/value.js';
import type { Value } from '../domain/value.js';
import type { Machine } from '../machine.js';
import { getExternalMember, getUnnamedMember } from '../models/globals.js';
import { withOtherUsers } from '../models/hotpocket.js';
import { callOf } from '../models/model.js';
import { addUnnamed, noteNewKey, write } from '../timing/writes.js';
import { callValue } from './calls.js';
import { orderOf, restOf, sizeOf } from './contents.js';

const INDEX = /^\d+$/;
// Inheritance that the source makes circular must not hang the lookup.
const MAX_ANCESTORS = 32;

/** The cell of a property, on a thing or on what it inherits from. */
export function findCell(thing: Thing, key: string): Cell | undefined {
  let holder: Thing | undefined = thing;
  for (let depth = 0; holder && depth < MAX_ANCESTORS; depth++) {
    const cell = holder.fields?.get(key);
    if (cell) return cell;
    holder = holder.parent?.things[0];
  }
  return undefined;
}

export function ancestorsOf(thing: Thing): Thing[] {
  const chain = [thing];
  for (let next = thing.parent?.things[0]; next && chain.length < MAX_ANCESTORS;) {
    chain.push(next);
    next = next.parent?.things[0];
  }
  return chain;
}

/** The outside class that an object of the project extends. */
export function outsideBaseOf(thing: Thing): Thing | undefined {
  return thing.parent && ancestorsOf(thing).find(({ kind }) => kind === 'external');
}

/** A part of unknown data. It is as old as the whole, since it was there before it was read. */
export function partOf(whole: Thing): Thing {
  return Object.assign(new Thing('data', whole.site, whole.birth), { isMany: whole.isMany });
}

export function readCell(m: Machine, cell: Cell, owner: Thing, node: Node): Value {
  const getter = cell.accessor?.get;
  return getter ? callValue(m, getter, callOf(node, [], owner.value)) : m.store.read(cell);
}

function getElement(m: Machine, array: Thing, index: number): Value {
  const all = restOf(m, array);
  return array.items
    ? (array.items[index] ?? UNDEFINED)
    : join(all, UNDEFINED).tainted(orderOf(m, array.value));
}

function prototypeOf(m: Machine, fn: Thing, node: Node): Value {
  const prototype = m.make('object', node);
  prototype.define('constructor', fn.value);
  return fn.define('prototype', prototype.value).value;
}

function getMissing(m: Machine, thing: Thing, key: string, node: Node): Value {
  if (thing.kind === 'external') return getExternalMember(m, thing, key, node);
  const base = outsideBaseOf(thing);
  if (base) return getExternalMember(m, base, key, node);
  if (thing.kind === 'function') {
    if (key === 'prototype') return prototypeOf(m, thing, node);
    if (key === 'name' || key === 'length') return UNKNOWN;
  }
  if (thing.isOpen) return m.store.read(thing.define(key, partOf(thing).value));
  if (thing.kind !== 'object' && thing.kind !== 'function')
    return m.external(`Array.prototype.${key}`).value;
  // Reading it leaves a cell, so that a loop or a callback notices when it is set.
  return key in Object.prototype ? UNKNOWN : m.store.read(thing.define(key, UNDEFINED));
}

function getOwn(m: Machine, thing: Thing, key: string, node: Node): Value {
  const value = getStored(m, thing, key, node);
  return thing.ties && !thing.ties.compared.has(key) ? value.tainted(thing.ties.taint) : value;
}

function getStored(m: Machine, thing: Thing, key: string, node: Node): Value {
  const { kind } = thing;
  const cell = findCell(thing, key);
  if (!cell && kind !== 'object' && kind !== 'function') {
    const isPlain = kind !== 'external' || thing.site !== undefined;
    if (isPlain && (key === 'length' || (key === 'size' && kind !== 'external')))
      return sizeOf(m, thing);
    if (kind === 'array' && INDEX.test(key)) return getElement(m, thing, Number(key));
  }
  const value = cell ? readCell(m, cell, thing, node) : getMissing(m, thing, key, node);
  if (!thing.restCell || (kind !== 'object' && kind !== 'data' && kind !== 'external'))
    return value;
  if (kind === 'external' && cell) return value;
  const order = INDEX.test(key) && kind === 'data' ? orderOf(m, thing.value) : CLEAN;
  return join(value, m.store.read(thing.restCell)).tainted(order);
}

export function getProperty(m: Machine, object: Value, key: string, node: Node): Value {
  const { things, taint } = object;
  const only = things[0];
  if (!only)
    return object.isUnknown || object.mayBeString ? unknown(taint) : NOTHING.tainted(taint);
  if (things.length === 1) return getOwn(m, only, key, node).tainted(taint);
  return joinAll(things.map((thing) => getOwn(m, thing, key, node))).tainted(taint);
}

/** Every property of a thing whose name fits a key that is not known in full. */
function getAny(m: Machine, thing: Thing, key: Value, node: Node): Value {
  if (thing.kind === 'array') {
    const isWalked = m.disorder?.walked?.things.includes(thing);
    return withOtherUsers(m, restOf(m, thing)).tainted(isWalked ? CLEAN : orderOf(m, thing.value));
  }
  const texts = textsOf(key);
  const patterns = texts.includes(HOLE) ? undefined : texts.map(patternOf);
  const values = [restOf(m, thing), thing.isOpen ? NOTHING : UNDEFINED];
  if (thing.kind === 'external') values.push(getUnnamedMember(m, thing, node));
  for (const holder of ancestorsOf(thing)) {
    for (const [name, cell] of holder.fields ?? []) {
      if (name === 'constructor' || name === 'prototype') continue;
      if (patterns?.some((pattern) => pattern.test(name)) === false) continue;
      values.push(readCell(m, cell, thing, node));
    }
  }
  return joinAll(values);
}

/** `Symbol.iterator` and its like are names too. */
export function namesOf(key: Value): readonly string[] | undefined {
  const symbol = key.things.length === 1 ? key.things[0]?.name : undefined;
  return symbol?.startsWith('Symbol.') ? [symbol] : namesOfKey(key);
}

export function getKeyed(m: Machine, object: Value, key: Value, node: Node): Value {
  const names = namesOf(key);
  const values = names
    ? names.map((name) => getProperty(m, object, name, node))
    : object.things.map((thing) => getAny(m, thing, key, node));
  const value = values.length > 0 ? joinAll(values) : UNKNOWN;
  return value.tainted(union(object.taint, active(key.taint)));
}

/** What a property was before the project first wrote to it. */
function formerValue(m: Machine, thing: Thing, key: string): Value {
  if (thing.kind === 'data') return partOf(thing).value;
  if (thing.kind === 'external')
    return m.external(`${thing.name}.${key}`.replace('globalThis.', '')).value;
  return thing.isOpen ? UNKNOWN : UNDEFINED;
}

export function setOwn(
  m: Machine,
  thing: Thing,
  key: string,
  value: Value,
  node: Node,
  isSure: boolean,
): void {
  const own = thing.fields?.get(key);
  const setter = (own ?? (thing.parent && findCell(thing, key)))?.accessor?.set;
  if (setter) return void callValue(m, setter, callOf(node, [value], thing.value));

  if (!thing.isOpen && (own?.value ?? UNDEFINED) === UNDEFINED) noteNewKey(m, thing, node);
  write(
    m,
    own ?? thing.define(key, formerValue(m, thing, key)),
    value,
    node,
    isSure && !thing.isMany,
  );
}

/** Elements are not kept apart by their positions. */
function isPosition({ kind }: Thing, names: readonly string[]): boolean {
  if (kind === 'object' || kind === 'function') return false;
  return names.every((name) => INDEX.test(name) || (name === 'length' && kind === 'array'));
}

export function setKeyed(m: Machine, object: Value, key: Value, stored: Value, node: Node): void {
  const names = namesOf(key);
  // Which object or property is written is itself part of the result.
  const marked = stored.tainted(union(active(object.taint), active(key.taint)));
  const value = marked.isTainted
    ? marked.noted(node, `stored in ${names ? `.${names[0]}` : 'an entry'}`)
    : marked;
  const isSure = object.things.length === 1 && names?.length === 1;
  for (const thing of object.things) {
    if (!names || isPosition(thing, names)) {
      addUnnamed(m, thing, key, value, node);
    } else {
      for (const name of names) setOwn(m, thing, name, value, node, isSure);
    }
  }
}
