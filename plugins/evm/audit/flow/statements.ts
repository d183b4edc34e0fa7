import type {
  Block,
  Expression,
  Statement,
  TryStatement,
  VariableDeclarationStatement,
} from 'solidity-ast';
import { VAR_STAND_IN } from '../modernize.js';
import { dottedName, nameOfType } from '../syntax.js';
import { executeAssembly } from './assembly.js';
import { bind, evaluate, locate, partOf } from './expressions.js';
import { declared, leave } from './functions.js';
import { joinStates, type Machine } from './machine.js';
import { derivedFrom, NO_FACTS, TRUE, UNKNOWN, ZERO, type Value } from './values.js';

type Step = Statement | Block | null | undefined;

function declare(machine: Machine, node: VariableDeclarationStatement): void {
  const { declarations, initialValue } = node;
  const [first] = declarations;
  const isPointer = first?.storageLocation === 'storage';
  const value = initialValue ? (isPointer ? locate : evaluate)(machine, initialValue) : ZERO;
  // A `var` takes the type of its value, and points into storage if that is a struct or the like.
  const isInferred = value.type && value.type.nodeType !== 'ElementaryTypeName';
  if (
    first &&
    isInferred &&
    declarations.length === 1 &&
    nameOfType(first.typeName) === VAR_STAND_IN
  )
    return bind(machine, first.name, { ...value, isCopy: false }, node);
  for (const [index, declaration] of declarations.entries()) {
    if (declaration)
      bind(
        machine,
        declaration.name,
        declared(partOf(value, index, declarations.length), declaration),
        node,
      );
  }
}

function test(machine: Machine, condition?: Expression | null): Value {
  const value = condition ? evaluate(machine, condition) : TRUE;
  machine.check(value);
  return value;
}

function reverts(node: Step): boolean {
  if (node?.nodeType === 'Block') return reverts(node.statements?.[0]);
  const call = node?.nodeType === 'ExpressionStatement' ? node.expression : undefined;
  return call?.nodeType === 'FunctionCall'
    ? dottedName(call.expression) === 'revert'
    : node?.nodeType === 'RevertStatement';
}

function loop(machine: Machine, condition: Expression | null | undefined, body: Step): void {
  const { frame } = machine;
  const outerBreaks = frame.breaks.splice(0);
  test(machine, condition);
  machine.branch([NO_FACTS, () => execute(machine, body)], [NO_FACTS, () => undefined]);
  machine.state = frame.breaks.reduce(joinStates, machine.state);
  frame.breaks = outerBreaks;
}

function attempt(machine: Machine, { externalCall, clauses }: TryStatement): void {
  machine.use(evaluate(machine, externalCall));
  const arms = clauses.map(({ parameters, block }): [typeof NO_FACTS, () => void] => [
    NO_FACTS,
    () => {
      for (const parameter of parameters?.parameters ?? [])
        bind(machine, parameter.name, declared(UNKNOWN, parameter), parameter);
      execute(machine, block);
    },
  ]);
  machine.branch(...arms);
}

export function execute(machine: Machine, node: Step): void {
  if (!node || !machine.state) return;
  machine.step();
  switch (node.nodeType) {
    case 'Block':
    case 'UncheckedBlock':
      return node.statements?.forEach((statement) => execute(machine, statement));
    case 'ExpressionStatement':
      return void evaluate(machine, node.expression);
    case 'VariableDeclarationStatement':
      return declare(machine, node);
    case 'IfStatement': {
      const { whenTrue, whenFalse } = test(machine, node.condition);
      if (reverts(node.trueBody) || reverts(node.falseBody)) machine.insist();
      return machine.branch(
        [whenTrue, () => execute(machine, node.trueBody)],
        [whenFalse, () => execute(machine, node.falseBody)],
      );
    }
    case 'ForStatement':
      execute(machine, node.initializationExpression);
      // The counter moves on, so that what it starts from decides no branch.
      execute(machine, node.loopExpression);
      return loop(machine, node.condition, node.body);
    case 'WhileStatement':
      return loop(machine, node.condition, node.body);
    case 'DoWhileStatement':
      loop(machine, undefined, node.body);
      return void test(machine, node.condition);
    case 'Break':
    case 'Continue':
      machine.frame.breaks.push(machine.state);
      machine.state = undefined;
      return;
    case 'Return':
      return leave(machine, node.expression ? evaluate(machine, node.expression) : undefined);
    case 'EmitStatement':
      machine.keepGuards();
      return machine.use(
        derivedFrom(...node.eventCall.arguments.map((argument) => evaluate(machine, argument))),
      );
    case 'PlaceholderStatement':
      return machine.frame.placeholder?.();
    case 'TryStatement':
      return attempt(machine, node);
    case 'InlineAssembly':
      return executeAssembly(machine, node.AST);
    default:
      // `revert Error()`, and the `throw` of old.
      machine.state = undefined;
  }
}
