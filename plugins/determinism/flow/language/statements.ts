import type { IfStatement, Node, SwitchStatement, VariableDeclaration } from '@babel/types';
import { isAmbient } from '../../syntax/children.js';
import { equalityOf, truthOf } from '../domain/constants.js';
import type { Arm } from '../domain/store.js';
import { union } from '../domain/taint.js';
import { NEVER, NOTHING, UNDEFINED, type Value } from '../domain/value.js';
import type { Machine } from '../machine.js';
import { evaluateClass } from './classes.js';
import { declareEnum, declareNamespace, executeModuleStatement, hoistImport } from './exports.js';
import { evaluate } from './expressions.js';
import type { Frame } from './frame.js';
import { makeFunction } from './functions.js';
import { asTarget, executeTry, leaveFunction, leaveStatement, raise } from './jumps.js';
import { executeForEach, executeWhile } from './loops.js';
import { bind } from './patterns.js';

const NO_LABELS: readonly string[] = [];

/** Whether a known answer may be used to skip the code that it rules out. */
export function mayPrune(m: Machine, test: Value): boolean {
  if (test.isTainted || m.origins.isSweeping) return false;
  // Unknown callers may have changed any variable.
  return !m.leftovers.hasRoots || test.meaning === 'mode';
}

function hoist(m: Machine, statements: readonly Node[], frame: Frame): void {
  for (const statement of statements) {
    const { type } = statement;
    const isExport = type === 'ExportNamedDeclaration' || type === 'ExportDefaultDeclaration';
    const node = (isExport && statement.declaration) || statement;
    if (node.type === 'FunctionDeclaration' && node.id) {
      bind(m, node.id, makeFunction(m, node, frame).value, frame);
    } else if (node.type === 'ImportDeclaration') {
      hoistImport(m, node, frame);
    }
  }
}

function executeInOrder(m: Machine, statements: readonly Node[], frame: Frame): boolean {
  let completes = true;
  for (const statement of statements) {
    if (completes) completes = execute(m, statement, frame);
    else m.leftovers.skip(statement, frame);
  }
  return completes;
}

export function executeAll(m: Machine, statements: readonly Node[], frame: Frame): boolean {
  hoist(m, statements, frame);
  return executeInOrder(m, statements, frame);
}

function declare(m: Machine, node: VariableDeclaration, frame: Frame): void {
  if (isAmbient(node)) return;
  for (const { id, init } of node.declarations) {
    if (init) bind(m, id, evaluate(m, init, frame), frame);
    else if (node.kind !== 'var') bind(m, id, UNDEFINED, frame);
  }
}

function executeIf(m: Machine, node: IfStatement, frame: Frame): boolean {
  const { consequent, alternate, test } = node;
  const value = evaluate(m, test, frame);
  const truth = mayPrune(m, value) ? truthOf(value) : undefined;
  if (truth !== undefined) {
    const [taken, skipped] = truth ? [consequent, alternate] : [alternate, consequent];
    if (skipped) m.leftovers.skip(skipped, frame);
    return taken ? execute(m, taken, frame) : true;
  }
  const arms = [() => execute(m, consequent, frame)];
  if (alternate) arms.push(() => execute(m, alternate, frame));
  return m.store.choose({ condition: value.taint, test }, arms, !alternate);
}

function executeSwitch(m: Machine, node: SwitchStatement, frame: Frame): boolean {
  const subject = evaluate(m, node.discriminant, frame);
  let condition = subject.taint;
  let isMatched = false;
  const mayEnter = node.cases.map(({ test }) => {
    if (!test) return true;
    const value = evaluate(m, test, frame);
    condition = union(condition, value.taint);
    const isEqual = mayPrune(m, subject) ? equalityOf(subject, value, false) : undefined;
    const isPossible = !isMatched && isEqual !== false;
    isMatched ||= isEqual === true;
    return isPossible;
  });

  const arms: Arm[] = [];
  const entered = new Set<number>();
  const runFrom = (first: number): boolean => {
    for (let index = first; index < node.cases.length; index++) {
      // A long chain of cases that fall through is run once, and not once from each.
      if (entered.has(index) && index > first + 1) return true;
      entered.add(index);
      if (!executeAll(m, node.cases[index]?.consequent ?? [], frame)) return false;
    }
    return true;
  };
  let isPending = false;
  node.cases.forEach(({ test, consequent }, index) => {
    isPending ||= test ? mayEnter[index] === true : !isMatched;
    if (consequent.length === 0 && index < node.cases.length - 1) return;
    if (isPending) arms.push(() => asTarget(m, frame, BREAK, () => runFrom(index)));
    else for (const statement of consequent) m.leftovers.skip(statement, frame);
    isPending = false;
  });
  const mayBeSkipped = !isMatched && node.cases.every(({ test }) => test);
  return m.store.choose({ condition, test: node.discriminant }, arms, mayBeSkipped);
}

const BREAK = { kind: 'break', labels: NO_LABELS } as const;

function dispatch(m: Machine, node: Node, frame: Frame, labels: readonly string[]): boolean {
  switch (node.type) {
    case 'ExpressionStatement': {
      const value = evaluate(m, node.expression, frame);
      m.scheduler.runStaleListeners();
      return value !== NEVER || !mayPrune(m, value);
    }
    case 'VariableDeclaration':
      declare(m, node, frame);
      m.scheduler.runStaleListeners();
      return true;
    case 'ReturnStatement':
      leaveFunction(m, frame, node.argument ? evaluate(m, node.argument, frame) : UNDEFINED, node);
      return false;
    case 'IfStatement':
      return executeIf(m, node, frame);
    case 'BlockStatement':
    case 'StaticBlock':
    case 'TSModuleBlock':
    case 'Program':
      return executeAll(m, node.body, frame);
    case 'ForOfStatement':
    case 'ForInStatement':
      return executeForEach(m, node, frame, labels);
    case 'ForStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
      return executeWhile(m, node, frame, labels);
    case 'SwitchStatement':
      return executeSwitch(m, node, frame);
    case 'TryStatement':
      return executeTry(m, node, frame);
    case 'ThrowStatement':
      raise(m, evaluate(m, node.argument, frame).noted(node, 'thrown'));
      return false;
    case 'BreakStatement':
    case 'ContinueStatement':
      leaveStatement(m, node, frame);
      return false;
    case 'LabeledStatement': {
      const all = [...labels, node.label.name];
      const body = (): boolean => execute(m, node.body, frame, all);
      return asTarget(m, frame, { kind: 'label', labels: all }, body);
    }
    case 'ClassDeclaration':
      if (!isAmbient(node)) evaluateClass(m, node, frame);
      return true;
    case 'TSEnumDeclaration':
      declareEnum(m, node, frame);
      return true;
    case 'TSModuleDeclaration':
      declareNamespace(m, node, frame);
      return true;
    case 'WithStatement':
      m.blindSpots.set(node, 'A with statement');
      return execute(m, node.body, frame);
    default:
      executeModuleStatement(m, node, frame);
      return true;
  }
}

/** Runs a statement. False if it always jumps away. */
export function execute(m: Machine, node: Node, frame: Frame, labels = NO_LABELS): boolean {
  m.saw(node, NOTHING);
  return dispatch(m, node, frame, labels);
}
