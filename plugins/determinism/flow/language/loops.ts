import type {
  DoWhileStatement,
  ForInStatement,
  ForOfStatement,
  ForStatement,
  Node,
  WhileStatement,
} from '@babel/types';
import { truthOf } from '../domain/constants.js';
import type { Region } from '../domain/store.js';
import { active, CLEAN, union, withStep, type Taint } from '../domain/taint.js';
import { TRUE, type Value } from '../domain/value.js';
import type { Machine } from '../machine.js';
import { withOtherUsers } from '../models/hotpocket.js';
import { awaited } from '../timing/promises.js';
import { elementsOf, keysOf, membershipOf, orderOf } from './contents.js';
import { evaluate } from './expressions.js';
import type { Frame } from './frame.js';
import { asTarget } from './jumps.js';
import { assign, bind } from './patterns.js';
import { execute, mayPrune } from './statements.js';

// A value moves one variable further in each pass, and real loops settle in two or three.
const MAX_PASSES = 8;

/** Runs a body until another pass would learn nothing. `order` is what decides its order. */
export function repeat(m: Machine, order: Taint, body: (pass: Region) => void): void {
  const outer = m.disorder;
  const passes = m.origins.isSweeping ? 1 : MAX_PASSES;
  const start = m.store.tick();
  let hasRaced = false;
  for (let count = 0, isStale = true; isStale && count < passes; count++) {
    if (count > 0 && !m.budget.grantsPass(m.store.loopDepth)) return;
    let races = false;
    const { lastWait } = m.scheduler;
    isStale = m.store.pass(start, (pass) => {
      if (order.length > 0) m.disorder = { start: pass.start, taint: order, isDecided: false };
      body(pass);
      m.disorder = outer;
      races = m.scheduler.outlives(pass.start) || m.scheduler.hasBegunToRace(lastWait);
    });
    // Left until the next statement, a callback would take on the conditions of that place.
    m.scheduler.runStaleListeners();
    // One more pass lets the body meet unfinished work: its own, or what it has waited beside.
    isStale ||= races && !hasRaced;
    hasRaced ||= races;
  }
}

/** Runs a body for the elements of a collection, or for what `pick` takes from it. */
export function forEachOf(
  m: Machine,
  collection: Value,
  node: Node,
  body: (element: Value) => void,
  pick = elementsOf,
): void {
  const { element } = m;
  repeat(m, orderOf(m, collection), (pass) => {
    pass.condition = withStep(
      active(membershipOf(m, collection)),
      node,
      'decides how often a loop runs',
    );
    body((m.element = withOtherUsers(m, pick(m, collection, node))));
  });
  m.element = element;
}

export function executeForEach(
  m: Machine,
  node: ForOfStatement | ForInStatement,
  frame: Frame,
  labels: readonly string[],
): boolean {
  const { left, right, body } = node;
  const collection = evaluate(m, right, frame);
  const runBody = (item: Value): void => {
    const element = node.type === 'ForOfStatement' && node.await ? awaited(m, item, node) : item;
    const [declared] = left.type === 'VariableDeclaration' ? left.declarations : [];
    if (declared) bind(m, declared.id, element, frame);
    else assign(m, left, element, frame);
    asTarget(m, frame, { kind: 'continue', labels }, () => execute(m, body, frame));
  };
  return asTarget(m, frame, { kind: 'break', labels }, () => {
    const pick = node.type === 'ForInStatement' ? keysOf : elementsOf;
    m.npl.walking(collection, () => forEachOf(m, collection, right, runBody, pick));
    return true;
  });
}

/** `for (…; i < list.length; …)` walks `list`, in whatever order that has. */
function walkedBy(m: Machine, { test }: { test?: Node | null }, frame: Frame): Value | undefined {
  const limit = test?.type === 'BinaryExpression' ? test.right : undefined;
  if (limit?.type !== 'MemberExpression' || limit.object.type !== 'Identifier') return undefined;
  return evaluate(m, limit.object, frame);
}

export function executeWhile(
  m: Machine,
  node: ForStatement | WhileStatement | DoWhileStatement,
  frame: Frame,
  labels: readonly string[],
): boolean {
  const { init, update } = node.type === 'ForStatement' ? node : ({} as Partial<ForStatement>);
  if (init?.type === 'VariableDeclaration') execute(m, init, frame);
  else if (init) evaluate(m, init, frame);
  const walked = update ? walkedBy(m, node, frame) : undefined;
  const order = walked ? orderOf(m, walked) : CLEAN;

  const runPass = (pass: Region): void => {
    const test = node.test ? evaluate(m, node.test, frame) : TRUE;
    if (node.type !== 'DoWhileStatement' && mayPrune(m, test) && truthOf(test) === false) {
      return m.leftovers.skip(node.body, frame);
    }
    const deciding = withStep(active(test.taint), node, 'decides how often a loop runs');
    pass.condition = union(pass.condition, deciding);
    if (m.disorder?.start === pass.start) m.disorder.walked = walked;
    asTarget(m, frame, { kind: 'continue', labels }, () => execute(m, node.body, frame));
    if (update) evaluate(m, update, frame);
  };
  return asTarget(m, frame, { kind: 'break', labels }, () => {
    if (walked) repeat(m, order, runPass);
    else m.npl.polling(node, () => repeat(m, order, runPass));
    return true;
  });
}
