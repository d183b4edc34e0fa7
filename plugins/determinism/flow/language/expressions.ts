import type {
  ArrayExpression,
  Identifier,
  MemberExpression,
  Node,
  ObjectExpression,
  OptionalMemberExpression,
  TemplateLiteral,
} from '@babel/types';
import { variableOf } from '../../syntax/scopes.js';
import { concatenate } from '../domain/constants.js';
import { CLEAN } from '../domain/taint.js';
import {
  constant,
  FALSE,
  join,
  joinAll,
  NULL,
  NUMBER,
  TRUE,
  UNDEFINED,
  UNKNOWN,
} from '../domain/value.js';
import type { Value } from '../domain/value.js';
import type { Machine } from '../machine.js';
import { getGlobal } from '../models/globals.js';
import { taintOfSqlText } from '../sql/literals.js';
import { awaited } from '../timing/promises.js';
import { append } from '../timing/writes.js';
import { evaluateCall, evaluateTaggedTemplate } from './calls.js';
import { defineMethod, evaluateClass, superOf } from './classes.js';
import { asPrimitive, copyProperties, elementsOf, orderOf, sizeLike } from './contents.js';
import type { Frame } from './frame.js';
import { makeFunction } from './functions.js';
import * as operators from './operators.js';
import { bind } from './patterns.js';
import { getKeyed, getProperty, setKeyed } from './properties.js';

/** The name of a property where the source spells it out. */
export function plainKey(node: Node, isComputed: boolean | undefined): string | undefined {
  if (node.type === 'Identifier') return isComputed ? undefined : node.name;
  if (node.type === 'PrivateName') return `#${node.id.name}`;
  if (node.type === 'StringLiteral' || node.type === 'NumericLiteral') return String(node.value);
  return undefined;
}

export function keyOf(
  m: Machine,
  node: Node,
  isComputed: boolean | undefined,
  frame: Frame,
): Value {
  const name = plainKey(node, isComputed);
  return name === undefined ? evaluate(m, node, frame) : constant(name);
}

function evaluateIdentifier(m: Machine, node: Identifier, frame: Frame): Value {
  const variable = variableOf(node);
  if (!variable) return getGlobal(m, node, frame);
  const cell = frame.cellOf(variable);
  // An import is a live view of another module's variable.
  return cell.accessor?.get ? m.modules.readImport(cell.accessor.get, node) : m.store.read(cell);
}

function evaluateMember(
  m: Machine,
  node: MemberExpression | OptionalMemberExpression,
  frame: Frame,
): Value {
  const object = evaluate(m, node.object, frame);
  const name = plainKey(node.property, node.computed);
  if (name !== undefined) return getProperty(m, object, name, node);
  return getKeyed(m, object, evaluate(m, node.property, frame), node);
}

function evaluateTemplate(m: Machine, node: TemplateLiteral, frame: Frame): Value {
  let text = constant(node.quasis[0]?.value.cooked ?? '');
  node.expressions.forEach((expression, index) => {
    text = concatenate(text, asPrimitive(m, evaluate(m, expression, frame), expression));
    const after = node.quasis[index + 1]?.value.cooked;
    if (after) text = concatenate(text, constant(after));
  });
  return text.tainted(taintOfSqlText(m, node));
}

function evaluateArray(m: Machine, node: ArrayExpression, frame: Frame): Value {
  const spread: Value[] = [];
  const items = node.elements.map((element) => {
    if (element?.type !== 'SpreadElement') return element ? evaluate(m, element, frame) : UNDEFINED;
    const list = evaluate(m, element.argument, frame);
    spread.push(list);
    return elementsOf(m, list, element);
  });
  if (spread.length === 0) return m.tuple(node, items);
  const lists = joinAll(spread);
  const array = m.array(node, joinAll(items), orderOf(m, lists));
  return (items.length === 1 ? sizeLike(array, lists) : array.value).tainted(lists.taint);
}

function evaluateObject(m: Machine, node: ObjectExpression, frame: Frame): Value {
  const object = m.make('object', node);
  for (const property of node.properties) {
    if (property.type === 'SpreadElement') {
      copyProperties(m, evaluate(m, property.argument, frame), object, property);
    } else if (property.type === 'ObjectMethod') {
      defineMethod(m, property, object, frame);
    } else {
      const name = plainKey(property.key, property.computed);
      const key = name === undefined ? evaluate(m, property.key, frame) : undefined;
      const value = evaluate(m, property.value, frame);
      if (key) setKeyed(m, object.value, key, value, property);
      else
        object.define(
          name ?? '',
          value.isTainted ? value.noted(property, `held in .${name}`) : value,
        );
    }
  }
  return object.value;
}

function evaluateYield(m: Machine, node: Node & { type: 'YieldExpression' }, frame: Frame): Value {
  const value = node.argument ? evaluate(m, node.argument, frame) : UNDEFINED;
  const order = node.delegate ? orderOf(m, value) : CLEAN;
  const elements = node.delegate ? elementsOf(m, value, node) : value;
  if (frame.yielded) append(m, frame.yielded, elements, node, order);
  // Compiled async functions yield what they await.
  return join(m.data(node), awaited(m, value, node));
}

function dispatch(m: Machine, node: Node, frame: Frame): Value {
  switch (node.type) {
    case 'Identifier':
      return evaluateIdentifier(m, node, frame);
    case 'MemberExpression':
    case 'OptionalMemberExpression':
      return evaluateMember(m, node, frame);
    case 'CallExpression':
    case 'OptionalCallExpression':
    case 'NewExpression':
      return evaluateCall(m, node, frame);
    case 'StringLiteral':
      return constant(node.value).tainted(taintOfSqlText(m, node));
    case 'ThisExpression':
      return frame.self;
    case 'NumericLiteral':
    case 'BigIntLiteral':
      return NUMBER;
    case 'BinaryExpression':
      return operators.evaluateBinary(m, node, frame);
    case 'AwaitExpression':
      return awaited(m, evaluate(m, node.argument, frame), node);
    case 'ObjectExpression':
      return evaluateObject(m, node, frame);
    case 'AssignmentExpression':
      return operators.evaluateAssignment(m, node, frame);
    case 'TemplateLiteral':
      return evaluateTemplate(m, node, frame);
    case 'ArrayExpression':
      return evaluateArray(m, node, frame);
    case 'LogicalExpression':
      return operators.evaluateLogical(m, node, frame);
    case 'UnaryExpression':
      return operators.evaluateUnary(m, node, frame);
    case 'ConditionalExpression':
      return operators.evaluateConditional(m, node, frame);
    case 'UpdateExpression':
      return operators.evaluateUpdate(m, node, frame);
    case 'BooleanLiteral':
      return node.value ? TRUE : FALSE;
    case 'NullLiteral':
      return NULL;
    case 'ArrowFunctionExpression':
      return makeFunction(m, node, frame).value;
    case 'FunctionExpression':
    case 'FunctionDeclaration': {
      const { value } = makeFunction(m, node, frame);
      if (node.id) bind(m, node.id, value, frame);
      return value;
    }
    case 'ClassExpression':
    case 'ClassDeclaration':
      return evaluateClass(m, node, frame);
    case 'SequenceExpression':
      return node.expressions.map((part) => evaluate(m, part, frame)).at(-1) ?? UNDEFINED;
    case 'TaggedTemplateExpression':
      return evaluateTaggedTemplate(m, node, frame);
    case 'YieldExpression':
      return evaluateYield(m, node, frame);
    case 'Super':
      return superOf(frame);
    case 'MetaProperty':
      return node.meta.name === 'import' ? m.external('import.meta').value : UNKNOWN;
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
    case 'TSInstantiationExpression':
      return evaluate(m, node.expression, frame);
    default:
      return UNKNOWN;
  }
}

export function evaluate(m: Machine, node: Node, frame: Frame): Value {
  return m.saw(node, dispatch(m, node, frame));
}
