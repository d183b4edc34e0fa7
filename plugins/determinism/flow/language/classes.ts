import type { Class, ClassMethod, ClassPrivateMethod, Node, ObjectMethod } from '@babel/types';
import { isAmbient } from '../../syntax/children.js';
import { CLEAN } from '../domain/taint.js';
import type { Thing } from '../domain/thing.js';
import { NOTHING, UNDEFINED, UNKNOWN, type Value } from '../domain/value.js';
import type { Machine } from '../machine.js';
import type { Call } from '../models/model.js';
import { addUnnamed } from '../timing/writes.js';
import { callValue } from './calls.js';
import { evaluate, keyOf } from './expressions.js';
import { Frame } from './frame.js';
import { invoke, makeFunction } from './functions.js';
import { bind } from './patterns.js';
import { getProperty, namesOf, setKeyed } from './properties.js';
import { execute } from './statements.js';

type Method = ObjectMethod | ClassMethod | ClassPrivateMethod;

export function defineMethod(m: Machine, node: Method, holder: Thing, frame: Frame): void {
  const { value } = makeFunction(m, node, frame, holder);
  const key = keyOf(m, node.key, node.computed, frame);
  const names = namesOf(key);
  if (!names) return addUnnamed(m, holder, key, value, node);
  for (const name of names) {
    if (node.kind === 'get' || node.kind === 'set') {
      const cell = holder.fields?.get(name) ?? holder.define(name, UNDEFINED);
      cell.accessor = { ...cell.accessor, [node.kind]: value };
    } else {
      holder.define(name, value);
    }
  }
}

/** Runs the field initialisers and static blocks of a class, for itself or for an instance. */
function initialise(m: Machine, type: Thing, target: Thing): void {
  const { classNode, frame: outer } = type.closure ?? {};
  if (!classNode) return;
  const frame = new Frame(classNode, outer, m.store.now);
  frame.self = target.value;
  frame.callee = type;
  for (const member of classNode.body.body) {
    if (member.type === 'StaticBlock') {
      if (target === type) execute(m, member, frame);
    } else if ('value' in member && member.static === (target === type) && !isAmbient(member)) {
      if (!member.value) continue;
      const key = keyOf(m, member.key, 'computed' in member && member.computed, frame);
      setKeyed(m, target.value, key, evaluate(m, member.value, frame), member);
    }
  }
}

export function evaluateClass(m: Machine, node: Class, frame: Frame): Value {
  const type = m.make('function', node);
  const prototype = m.make('object', node.body);
  prototype.define('constructor', type.value);
  type.define('prototype', prototype.value);
  if (node.superClass) {
    type.parent = evaluate(m, node.superClass, frame);
    const isOwn = type.parent.things.some(({ closure }) => closure);
    if (isOwn) prototype.parent = getProperty(m, type.parent, 'prototype', node.superClass);
  }

  let constructorNode: ClassMethod | undefined;
  for (const member of node.body.body) {
    if (member.type === 'ClassMethod' && member.kind === 'constructor') constructorNode = member;
    else if (member.type === 'ClassMethod' || member.type === 'ClassPrivateMethod') {
      defineMethod(m, member, member.static ? type : prototype, frame);
    } else if ('value' in member && member.value && !member.static) {
      m.leftovers.addField(node, member.value, frame);
    }
  }
  type.closure = { node: constructorNode, frame, home: prototype, classNode: node };
  if (constructorNode) m.leftovers.addFunction(constructorNode, type);
  if (node.id) bind(m, node.id, type.value, frame);
  initialise(m, type, type);
  return type.value;
}

export function superOf({ callee }: Frame): Value {
  return callee?.closure?.home?.parent ?? UNKNOWN;
}

/** An outside base class becomes the last thing that the instance inherits from. */
function constructOutside(m: Machine, base: Value, type: Thing, call: Call): void {
  const made = callValue(m, base, { ...call, isNew: true, receiver: UNDEFINED });
  const prototype = type.closure?.home;
  if (prototype && !prototype.parent) prototype.parent = made.withTaint(CLEAN);
  for (const thing of call.receiver.things) {
    for (const outside of made.things) {
      m.store.add(thing.rest, NOTHING.tainted(made.taint).tainted(outside.rest.value.taint));
    }
  }
}

function constructBase(m: Machine, type: Thing, call: Call): void {
  const base = type.parent ?? NOTHING;
  const own = base.things.find(({ closure }) => closure);
  if (own) runConstructor(m, own, call);
  else constructOutside(m, base, type, call);
  for (const thing of call.receiver.things) initialise(m, type, thing);
}

export function callSuper(m: Machine, { callee }: Frame, call: Call): Value {
  if (callee) constructBase(m, callee, call);
  return call.receiver;
}

function runConstructor(m: Machine, type: Thing, call: Call): Value {
  if (!type.parent) for (const thing of call.receiver.things) initialise(m, type, thing);
  else if (!type.closure?.node) constructBase(m, type, call);
  return invoke(m, type, call);
}

export function construct(m: Machine, type: Thing, call: Call): Value {
  const site: Node = call.node;
  const instance = m.make('object', site);
  instance.parent = getProperty(m, type.value, 'prototype', site);
  const inner = { ...call, receiver: instance.value, isNew: false };
  const classNode = type.closure?.classNode;
  // A field that makes another instance of its own class would never end.
  const returned = classNode
    ? m.budget.nest(classNode, () => runConstructor(m, type, inner))
    : invoke(m, type, inner);
  const replacements = returned.things.filter(({ kind }) => kind !== 'data');
  return replacements.length > 0
    ? instance.value.withThings([...replacements, instance])
    : instance.value;
}
