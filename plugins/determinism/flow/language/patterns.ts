import type { ArrayPattern, Identifier, Node, ObjectPattern } from '@babel/types';
import { variableOf } from '../../syntax/scopes.js';
import { constant, join, NUMBER, type Value } from '../domain/value.js';
import type { Machine } from '../machine.js';
import { write } from '../timing/writes.js';
import { copyProperties, elementsOf, orderOf } from './contents.js';
import { evaluate, keyOf } from './expressions.js';
import type { Frame } from './frame.js';
import { getKeyed, getProperty, setKeyed } from './properties.js';

type Put = (m: Machine, target: Node, value: Value, frame: Frame) => void;

function spreadObject(m: Machine, node: ObjectPattern, value: Value, frame: Frame, put: Put): void {
  const taken: string[] = [];
  for (const property of node.properties) {
    if (property.type === 'RestElement') {
      const rest = m.make('object', property);
      copyProperties(m, value, rest, property, taken);
      put(m, property.argument, rest.value, frame);
    } else {
      const key = keyOf(m, property.key, property.computed, frame);
      if (key.isExact && key.constants.length === 1) taken.push(String(key.constants[0]));
      put(m, property.value, getKeyed(m, value, key, property), frame);
    }
  }
}

function spreadArray(m: Machine, node: ArrayPattern, value: Value, frame: Frame, put: Put): void {
  const isArray = value.things.every(({ kind }) => kind === 'array' || kind === 'data');
  const list = isArray ? value : m.array(node, elementsOf(m, value, node), orderOf(m, value)).value;
  node.elements.forEach((element, index) => {
    if (element?.type === 'RestElement') {
      const rest = m.array(element, getKeyed(m, list, NUMBER, element));
      put(m, element.argument, rest.value, frame);
    } else if (element) {
      put(m, element, getProperty(m, list, String(index), element), frame);
    }
  });
}

function withDefault(m: Machine, value: Value, fallback: Node, frame: Frame): Value {
  if (!value.mayBeUndefined) {
    m.leftovers.skip(fallback, frame);
    return value;
  }
  const given = value.withConstants(value.constants.filter((item) => item !== undefined));
  return join(given, evaluate(m, fallback, frame));
}

function destructure(m: Machine, node: Node, value: Value, frame: Frame, put: Put): void {
  switch (node.type) {
    case 'ObjectPattern':
      return spreadObject(m, node, value, frame, put);
    case 'ArrayPattern':
      return spreadArray(m, node, value, frame, put);
    case 'AssignmentPattern':
      return put(m, node.left, withDefault(m, value, node.right, frame), frame);
    case 'TSParameterProperty':
      return put(m, node.parameter, value, frame);
    default:
      if ('expression' in node && typeof node.expression === 'object') {
        put(m, node.expression, value, frame);
      }
  }
}

function traced(value: Value, node: Identifier): Value {
  return value.isTainted ? value.noted(node, `held in ${node.name}`) : value;
}

/** Gives the variables of a declaration or a parameter their first values. */
export function bind(m: Machine, node: Node, value: Value, frame: Frame): void {
  m.saw(node, value);
  if (node.type !== 'Identifier') return destructure(m, node, value, frame, bind);
  const variable = variableOf(node);
  if (!variable) return;
  const earlier = frame.cells[variable.slot];
  // A new pass of a loop has new variables; a `var`, or one that a callback has read, stays.
  if (variable.kind === 'var' || variable.owner !== frame.node || earlier?.watchers) {
    m.store.replace(frame.cellOf(variable), traced(value, node));
  } else {
    frame.cells[variable.slot] = m.store.cell(traced(value, node));
  }
}

/** Stores into the target of an assignment. `cause` is the expression that assigns. */
export function assign(m: Machine, node: Node, value: Value, frame: Frame, cause = node): void {
  if (node.type === 'Identifier') {
    const variable = variableOf(node);
    if (variable) write(m, frame.cellOf(variable), traced(value, node), cause, true);
    else setKeyed(m, m.external('globalThis').value, constant(node.name), value, cause);
    m.saw(node, value);
  } else if (node.type === 'MemberExpression') {
    const object = evaluate(m, node.object, frame);
    setKeyed(m, object, keyOf(m, node.property, node.computed, frame), value, cause);
  } else {
    destructure(m, node, value, frame, assign);
  }
}
