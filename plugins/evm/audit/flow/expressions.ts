import type {
  Assignment,
  BinaryOperation,
  Expression,
  Identifier,
  IndexAccess,
  Literal,
} from 'solidity-ast';
import type { MemberAccess, UnaryOperation, VariableDeclaration } from 'solidity-ast';
import { dottedName, nameOfType, typeNamed, type AnyNode } from '../syntax.js';
import { evaluateCall } from './calls.js';
import type { Machine } from './machine.js';
import { soundsLikeChance } from './names.js';
import { applyOperator, isUnpredictable } from './operators.js';
import {
  both,
  CONSTANT,
  derivedFrom,
  either,
  isCaller,
  madeUnder,
  negated,
  NO_FACTS,
  oneOf,
  OWN_BALANCE,
  TRUE,
  UNKNOWN,
  ZERO,
} from './values.js';
import type { Value } from './values.js';

const ADDRESS = typeNamed('address');
const GLOBALS = new Map<string, Value>([
  ['msg.sender', { ...UNKNOWN, is: 'sender', type: ADDRESS, inputs: ['msg.sender'] }],
  ['tx.origin', { ...UNKNOWN, is: 'origin', type: ADDRESS, inputs: ['tx.origin'] }],
  ['msg.value', { ...UNKNOWN, inputs: ['msg.value'] }],
  ['msg.data', { ...UNKNOWN, inputs: ['msg.data'] }],
  ['this', { ...UNKNOWN, is: 'this' }],
]);
const CLOCKS = /^(block\.(timestamp|number|basefee)|now|gasleft)$/;
const ENTROPY = /^block\.(prevrandao|difficulty|coinbase|gaslimit)$/;

export const globalNamed = (name: string): Value => GLOBALS.get(name) ?? UNKNOWN;

export const blockValue = (machine: Machine, name: string, node: AnyNode): Value => ({
  ...UNKNOWN,
  blockValues: [{ name, isClock: CLOCKS.test(name), isHashed: false, site: machine.siteOf(node) }],
});

export function stored(
  machine: Machine,
  variable: string,
  keys: readonly Value[],
  type: Value['type'],
  node: AnyNode,
): Value {
  const value = {
    ...UNKNOWN,
    type,
    slot: { variable, keys },
    variables: [variable],
    blockValues: machine.storedBlockValues.get(variable) ?? [],
  };
  if (keys.some(isCaller))
    return { ...value, whenTrue: machine.guard('membership', node, [variable], keys) };
  if (keys.length === 0) return { ...value, whenFalse: { ...NO_FACTS, unset: [variable] } };
  // An entry in a list of what is allowed, or under the hash of an order that was queued.
  const isListing =
    nameOfType(type) === 'bool' || keys.some((key) => nameOfType(key.type) === 'bytes32');
  const vetted = isListing ? keys.flatMap(({ inputs }) => inputs) : [];
  return { ...value, whenTrue: { guards: [], vetted } };
}

function ofVariable(
  machine: Machine,
  { name, typeName: type, constant }: VariableDeclaration,
  node: AnyNode,
): Value {
  return constant ? { ...CONSTANT, type, label: name } : stored(machine, name, [], type, node);
}

export function lookUp(machine: Machine, node: Pick<Identifier, 'name'> & AnyNode): Value {
  const { name } = node;
  const known = machine.state?.locals.get(name) ?? GLOBALS.get(name);
  if (known) return known;
  const [member] = machine.program.membersNamed(name, machine.scope);
  if (member?.nodeType === 'VariableDeclaration') return ofVariable(machine, member, node);
  if (name === 'now') return blockValue(machine, name, node);
  if (member || /^(msg|tx|block|abi|super)$/.test(name)) return UNKNOWN;
  // A type's name, or else a variable of a base that is not at hand.
  return /^[A-Z]/.test(name) ? CONSTANT : stored(machine, name, [], undefined, node);
}

function ofMember(machine: Machine, node: MemberAccess): Value {
  const name = dottedName(node);
  if (CLOCKS.test(name) || ENTROPY.test(name)) return blockValue(machine, name, node);
  if (GLOBALS.has(name)) return globalNamed(name);
  const base = locate(machine, node.expression);
  const { memberName } = node;
  if (base.is === 'this' && memberName === 'balance') return OWN_BALANCE;
  if (base.is === 'constant') return CONSTANT;
  const field = machine.program
    .structNamed(nameOfType(base.type))
    ?.members.find((member) => member.name === memberName);
  if (base.slot && field)
    return stored(
      machine,
      `${base.slot.variable}.${memberName}`,
      base.slot.keys,
      field.typeName,
      node,
    );
  if (base.slot) machine.note('read', [base.slot.variable]);
  return { ...derivedFrom(base), type: field?.typeName };
}

function ofElement(machine: Machine, node: IndexAccess): Value {
  const base = locate(machine, node.baseExpression);
  const key = node.indexExpression ? evaluate(machine, node.indexExpression) : UNKNOWN;
  const { type: container, slot } = base;
  let type: Value['type'];
  if (container?.nodeType === 'Mapping') type = container.valueType;
  if (container?.nodeType === 'ArrayTypeName') type = container.baseType;
  return slot
    ? stored(machine, slot.variable, [...slot.keys, key], type, node)
    : { ...derivedFrom(base), type };
}

function ofLiteral({ kind, value }: Literal): Value {
  if (kind === 'bool') return value === 'true' ? TRUE : ZERO;
  return kind === 'number' && Number(value) === 0 ? ZERO : CONSTANT;
}

/** Gives a local its value. A number that is named for chance must not come from the block. */
export function bind(machine: Machine, name: string, value: Value, node: AnyNode): void {
  if (soundsLikeChance(name)) machine.draw(value, node, isUnpredictable);
  machine.state?.locals.set(name, madeUnder(value, machine.path.facts));
}

function assign(
  machine: Machine,
  target: Expression,
  value: Value,
  node: AnyNode,
  isUpdate: boolean,
): void {
  if (target.nodeType === 'TupleExpression') {
    for (const [index, part] of target.components.entries()) {
      if (part)
        assign(machine, part, partOf(value, index, target.components.length), node, isUpdate);
    }
    return;
  }
  const place = locate(machine, target);
  if (target.nodeType === 'Identifier' && machine.state?.locals.has(target.name)) {
    return bind(
      machine,
      target.name,
      { ...(isUpdate ? derivedFrom(place, value) : value), type: place.type },
      node,
    );
  }
  if (isInMemory(machine, target)) return;
  if (soundsLikeChance(place.slot?.variable ?? '')) machine.draw(value, node, isUnpredictable);
  machine.write(place, value, node, isUpdate);
}

/** Whether the place is part of a local copy, and so not of the storage that it was copied from. */
export function isInMemory(machine: Machine, node: Expression): boolean {
  if (node.nodeType === 'MemberAccess') return isInMemory(machine, node.expression);
  if (node.nodeType === 'IndexAccess') return isInMemory(machine, node.baseExpression);
  return node.nodeType === 'Identifier' && machine.state?.locals.get(node.name)?.isCopy === true;
}

export function partOf(value: Value, index: number, count: number): Value {
  if (count === 1) return value.parts?.[0] ?? value;
  return value.parts?.[index] ?? derivedFrom(value);
}

function ofAssignment(machine: Machine, node: Assignment): Value {
  const { leftHandSide: target, rightHandSide: source, operator } = node;
  const isPointer =
    target.nodeType === 'Identifier' && machine.state?.locals.get(target.name)?.isCopy === false;
  const value = isPointer ? locate(machine, source) : evaluate(machine, source);
  const isCopy = target.nodeType === 'Identifier' ? !isPointer : undefined;
  const isDifference = operator === '=' ? value.isDifference : operator === '-=';
  assign(machine, target, { ...value, isCopy, isDifference }, node, operator !== '=');
  return value;
}

function ofUnary(machine: Machine, node: UnaryOperation): Value {
  const { operator, subExpression } = node;
  if (operator === '!') return negated(evaluate(machine, subExpression));
  if (operator === '-' || operator === '~') return derivedFrom(evaluate(machine, subExpression));
  assign(
    machine,
    subExpression,
    operator === 'delete' ? ZERO : { ...CONSTANT, isDifference: operator === '--' },
    node,
    operator !== 'delete',
  );
  return derivedFrom(locate(machine, subExpression));
}

function ofBinary(machine: Machine, node: BinaryOperation): Value {
  const left = evaluate(machine, node.leftExpression);
  const right = evaluate(machine, node.rightExpression);
  if (node.operator !== '&&' && node.operator !== '||')
    return applyOperator(machine, node, left, right);
  const [onTrue, onFalse] = node.operator === '&&' ? [both, either] : [either, both];
  return {
    ...derivedFrom(left, right),
    whenTrue: onTrue(left.whenTrue, right.whenTrue),
    whenFalse: onFalse(left.whenFalse, right.whenFalse),
  };
}

/** Like `evaluate`, but a place in storage is only named, not read. */
export function locate(machine: Machine, node: Expression): Value {
  machine.step();
  switch (node.nodeType) {
    case 'Identifier':
      return lookUp(machine, node);
    case 'MemberAccess':
      return ofMember(machine, node);
    case 'IndexAccess':
      return ofElement(machine, node);
    case 'IndexRangeAccess':
      return derivedFrom(evaluate(machine, node.baseExpression));
    case 'Literal':
      return ofLiteral(node);
    case 'Assignment':
      return ofAssignment(machine, node);
    case 'UnaryOperation':
      return ofUnary(machine, node);
    case 'BinaryOperation':
      return ofBinary(machine, node);
    case 'FunctionCall':
      return evaluateCall(machine, node);
    case 'Conditional': {
      const condition = evaluate(machine, node.condition);
      machine.use(condition);
      return oneOf(evaluate(machine, node.trueExpression), evaluate(machine, node.falseExpression));
    }
    case 'TupleExpression': {
      const parts = node.components.map((part) => (part ? evaluate(machine, part) : UNKNOWN));
      const [only] = parts;
      if (node.isInlineArray) return derivedFrom(...parts);
      return only && parts.length === 1 ? only : { ...derivedFrom(...parts), parts };
    }
    default:
      return UNKNOWN;
  }
}

export function evaluate(machine: Machine, node: Expression): Value {
  const value = locate(machine, node);
  if (value.slot && !isInMemory(machine, node)) machine.note('read', [value.slot.variable]);
  return value;
}
