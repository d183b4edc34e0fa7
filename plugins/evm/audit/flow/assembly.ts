import type { YulBlock, YulExpression, YulFunctionCall, YulStatement } from 'solidity-ast';
import { nameOfType } from '../syntax.js';
import { blockValue, globalNamed, lookUp, stored } from './expressions.js';
import type { Machine } from './machine.js';
import { equality, isUnpredictable } from './operators.js';
import {
  CONSTANT,
  derivedFrom,
  hashOf,
  negated,
  NO_FACTS,
  UNKNOWN,
  ZERO,
  type Value,
} from './values.js';

const GLOBALS = new Map([
  ['caller', 'msg.sender'],
  ['origin', 'tx.origin'],
  ['callvalue', 'msg.value'],
  ['calldataload', 'msg.data'],
  ['address', 'this'],
]);

const MEMORY = '.memory';
/** EIP-1967's slots, by their first digits. */
const KNOWN_SLOTS = new Map([
  ['0x360894a1', 'implementation'],
  ['0xb5312768', 'admin'],
]);

/** A slot of raw storage goes by the name of its variable or constant. */
function rawSlot(machine: Machine, node: YulFunctionCall, position: Value): Value {
  if (position.slot) return position;
  if (position.label === undefined) return { ...UNKNOWN, variables: position.variables };
  const label = KNOWN_SLOTS.get(position.label.slice(0, 10)) ?? position.label;
  return stored(machine, `slot ${label}`, [], undefined, node);
}

function callOut(
  machine: Machine,
  node: YulFunctionCall,
  kind: 'call' | 'delegatecall',
  args: readonly Value[],
): Value {
  const [, target = UNKNOWN, amount] = args;
  const ether = kind === 'call' && amount?.is !== 'zero' ? amount : undefined;
  // Memory is not followed, so the data is taken to be the caller's.
  const data = globalNamed('msg.data');
  machine.call(
    { kind, name: kind, target, ether, data, canReenter: kind === 'call', reportsByResult: true },
    node,
  );
  return { ...UNKNOWN, results: [node] };
}

function evaluate(machine: Machine, node: YulExpression): Value {
  machine.step();
  if (node.nodeType === 'YulLiteral')
    return { ...(Number(node.value) === 0 ? ZERO : CONSTANT), label: node.value };
  if (node.nodeType === 'YulIdentifier')
    return lookUp(machine, { ...node, name: node.name.replace(/[._]slot$/, '') });
  const { name } = node.functionName;
  const args = node.arguments.map((argument) => evaluate(machine, argument));
  const [first = UNKNOWN, second = UNKNOWN] = args;
  const memory = machine.state?.locals.get(MEMORY) ?? UNKNOWN;
  const global = GLOBALS.get(name);
  if (global) return globalNamed(global);
  switch (name) {
    case 'eq':
      return equality(machine, node, first, second);
    case 'iszero':
      return negated(first);
    case 'sload':
    case 'tload': {
      const value = rawSlot(machine, node, first);
      machine.note('read', value.variables);
      return value;
    }
    case 'sstore':
    case 'tstore':
      machine.use(second);
      machine.write(rawSlot(machine, node, first), second, node);
      return UNKNOWN;
    case 'mstore':
      machine.use(second);
      machine.state?.locals.set(MEMORY, derivedFrom(memory, second));
      return UNKNOWN;
    case 'keccak256':
      return hashOf(memory);
    case 'call':
    case 'delegatecall':
      return callOut(machine, node, name, args);
    case 'selfdestruct':
      machine.selfdestruct(node);
      return UNKNOWN;
    case 'revert':
    case 'invalid':
      machine.state = undefined;
      return UNKNOWN;
    case 'blockhash':
    case 'prevrandao':
    case 'difficulty':
    case 'timestamp':
    case 'number':
      return blockValue(machine, `block.${name}`, node);
    case 'mod':
      machine.draw(first, node, isUnpredictable);
      return derivedFrom(...args);
    case 'pop':
      return UNKNOWN;
    default:
      machine.use(derivedFrom(...args));
      return derivedFrom(...args);
  }
}

function execute(machine: Machine, node: YulStatement): void {
  if (!machine.state) return;
  const arm = (block: YulBlock) => (): void => executeAssembly(machine, block);
  const skip = (): void => undefined;
  switch (node.nodeType) {
    case 'YulBlock':
      return executeAssembly(machine, node);
    case 'YulExpressionStatement':
      return void evaluate(machine, node.expression);
    case 'YulAssignment':
    case 'YulVariableDeclaration': {
      const value = node.value ? evaluate(machine, node.value) : ZERO;
      for (const { name } of node.nodeType === 'YulAssignment'
        ? node.variableNames
        : node.variables) {
        const { type, isCopy } = machine.state?.locals.get(name) ?? UNKNOWN;
        const pointer = machine.state?.locals.get(name.replace(/\.slot$/, ''));
        if (pointer && name.endsWith('.slot'))
          pointInto(machine, name.slice(0, -'.slot'.length), pointer);
        else machine.state?.locals.set(name, { ...value, type, isCopy });
      }
      return;
    }
    case 'YulIf': {
      const condition = evaluate(machine, node.condition);
      machine.check(condition);
      return machine.branch([condition.whenTrue, arm(node.body)], [condition.whenFalse, skip]);
    }
    case 'YulSwitch':
      machine.check(evaluate(machine, node.expression));
      return machine.branch(
        [NO_FACTS, skip],
        ...node.cases.map(({ body }): [typeof NO_FACTS, () => void] => [NO_FACTS, arm(body)]),
      );
    case 'YulForLoop':
      executeAssembly(machine, node.pre);
      return machine.branch([NO_FACTS, arm(node.body)], [NO_FACTS, skip]);
  }
}

/** Namespaced storage (ERC-7201) has no variable, so it goes by the name of its struct. */
function pointInto(machine: Machine, name: string, { type }: Value): void {
  const variable = nameOfType(type);
  machine.state?.locals.set(name, {
    ...UNKNOWN,
    type,
    isCopy: false,
    slot: { variable, keys: [] },
    variables: [variable],
  });
}

/** Follows calls, checks, locals and fixed slots in inline assembly. Memory counts as one value. */
export function executeAssembly(machine: Machine, { statements }: YulBlock): void {
  for (const statement of statements) execute(machine, statement);
}
