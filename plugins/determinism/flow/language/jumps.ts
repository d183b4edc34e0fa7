import type { BreakStatement, ContinueStatement, Node, TryStatement } from '@babel/types';
import { CLEAN, withStep, type Taint } from '../domain/taint.js';
import { join, UNDEFINED, unknown, type Value } from '../domain/value.js';
import type { Catcher, Machine } from '../machine.js';
import type { Frame, JumpTarget } from './frame.js';
import { bind } from './patterns.js';
import { execute } from './statements.js';

export function leaveFunction(m: Machine, frame: Frame, result: Value, node: Node): void {
  const { exit } = frame;
  if (!exit) return;
  const { disorder } = m;
  // Returning from inside a loop picks the first element that fits.
  const picksFirst = disorder && disorder.start > exit.start && !disorder.isDecided;
  const value = picksFirst && !result.isExact ? result.tainted(disorder.taint) : result;
  m.store.jump(exit, value.isTainted ? value.noted(node, 'returned') : value);
  m.store.mayLeave(exit);
}

export function leaveStatement(
  m: Machine,
  node: BreakStatement | ContinueStatement,
  frame: Frame,
): void {
  const label = node.label?.name;
  const kind = node.type === 'ContinueStatement' ? 'continue' : label ? 'label' : 'break';
  let target = frame.targets;
  while (target && !(target.kind === kind && (!label || target.labels.includes(label)))) {
    target = target.outer;
  }
  if (!target) return;
  m.store.jump(target.region, UNDEFINED);
  m.store.mayLeave(target.region);
}

/** Runs a statement that jumps can leave. False if it neither completes nor is left. */
export function asTarget(
  m: Machine,
  frame: Frame,
  { kind, labels }: Pick<JumpTarget, 'kind' | 'labels'>,
  body: () => boolean,
): boolean {
  const region = m.store.open();
  const outer = frame.targets;
  frame.targets = { region, kind, labels, outer };
  const completes = body();
  frame.targets = outer;
  m.store.close(region);
  return completes || region.isLeft;
}

/** `cause` decides whether the throw happens, beside the conditions around it. */
export function raise(m: Machine, error: Value, cause: Taint = CLEAN): void {
  const { region } = m.catcher;
  m.store.jump(region, error, cause);
  if (region.condition.length > 0 && m.catcher.outer) m.store.mayLeave(region);
}

/** Whether a `try` is there for the running code, and is no catch-all far above it. */
export function isTryClose(m: Machine): boolean {
  let catcher: Catcher | undefined = m.catcher;
  while (catcher && catcher.tryDepth === undefined) catcher = catcher.outer;
  return m.callStack.length - (catcher?.tryDepth ?? -Infinity) <= 1;
}

/** A call that fails on some nodes only. It counts where a `try` tells the outcomes apart. */
export function mayFail(m: Machine, taint: Taint, node: Node): void {
  if (!isTryClose(m)) return;
  raise(m, unknown(taint), withStep(taint, node, 'decides whether this throws'));
}

/** Runs code that nothing waits for: what it throws or decides stays inside. */
export function isolated(m: Machine, work: () => void): void {
  const { catcher } = m;
  const region = m.store.open();
  m.catcher = { region };
  work();
  m.catcher = catcher;
  m.store.close(region);
}

export function executeTry(m: Machine, node: TryStatement, frame: Frame): boolean {
  const { store, catcher: outer } = m;
  const { block, handler, finalizer } = node;
  const region = store.open();
  store.mayLeave(region, Infinity);
  if (handler) m.catcher = { region, tryDepth: m.callStack.length, outer };
  let completes = execute(m, block, frame);
  m.catcher = outer;
  store.close(region);

  if (handler) {
    const runHandler = (): boolean => {
      const error = join(region.carried, m.instance('Error()', handler).value);
      if (handler.param) bind(m, handler.param, error, frame);
      return execute(m, handler.body, frame);
    };
    const { condition } = region;
    completes = store.choose({ condition }, [runHandler], completes);
  }
  return (finalizer ? execute(m, finalizer, frame) : true) && completes;
}
