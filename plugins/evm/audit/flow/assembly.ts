import type { YulBlock, YulExpression, YulFunctionCall, YulStatement } from 'solidity-ast';
import { nameOfType } from '../syntax.js';
import { blockValue, globalNamed, lookUp } from './expressions.js';
import type { Machine } from './machine.js';
import { equality } from './operators.js';
import { CONSTANT, derivedFrom, negated, NO_FACTS, UNKNOWN, ZERO, type Value } from './values.js';

const GLOBALS = new Map([
  ['caller', 'msg.sender'],
  ['origin', 'tx.origin'],
  ['callvalue', 'msg.value'],
  ['calldataload', 'msg.data'],
  ['address', 'this'],
]);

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
  if (node.nodeType === 'YulLiteral') return Number(node.value) === 0 ? ZERO : CONSTANT;
  if (node.nodeType === 'YulIdentifier')
    return lookUp(machine, { ...node, name: node.name.replace(/[._]slot$/, '') });
  const { name } = node.functionName;
  const args = node.arguments.map((argument) => evaluate(machine, argument));
  const [first = UNKNOWN, second = UNKNOWN] = args;
  const global = GLOBALS.get(name);
  if (global) return globalNamed(global);
  switch (name) {
    case 'eq':
      return equality(machine, node, first, second);
    case 'iszero':
      return negated(first);
    case 'sload':
      return { ...UNKNOWN, variables: first.variables };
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
      return blockValue(machine, `block.${name}`, node);
    case 'mod':
      machine.draw(first, node, ({ isClock }) => !isClock);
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

/** Follows calls, checks and locals in inline assembly. Memory and raw storage are not followed. */
export function executeAssembly(machine: Machine, { statements }: YulBlock): void {
  for (const statement of statements) execute(machine, statement);
}
