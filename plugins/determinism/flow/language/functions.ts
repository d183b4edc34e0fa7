import type { Function as FunctionNode, Node } from '@babel/types';
import type { Closure, Thing } from '../domain/thing.js';
import { join, joinAll, NEVER, NOTHING, UNDEFINED, type Value } from '../domain/value.js';
import type { Machine } from '../machine.js';
import { argumentAt, type Call } from '../models/model.js';
import { asAsync } from '../timing/promises.js';
import { evaluate } from './expressions.js';
import { Frame } from './frame.js';
import { bind } from './patterns.js';
import { setOwn } from './properties.js';
import { stateAccess } from './state-access.js';
import { executeAll } from './statements.js';

export function makeFunction(m: Machine, node: FunctionNode, frame: Frame, home?: Thing): Thing {
  const fn = m.make('function', node);
  fn.closure = { node, frame, home };
  m.leftovers.addFunction(node, fn);
  return fn;
}

function remainingArguments(m: Machine, call: Call, first: number, node: Node): Value {
  const args = call.args.slice(first);
  if (!call.spread) return m.tuple(node, args);
  return m.array(node, join(joinAll(args), call.spread.elements), call.spread.order).value;
}

function bindParameters(m: Machine, node: FunctionNode, call: Call, frame: Frame): void {
  let index = 0;
  for (const parameter of node.params) {
    if (parameter.type === 'RestElement') {
      bind(m, parameter.argument, remainingArguments(m, call, index, parameter), frame);
    } else {
      const value = argumentAt(call, index++);
      bind(m, parameter, value.isTainted ? value.noted(call.node, 'passed on') : value, frame);
    }
    if (parameter.type === 'TSParameterProperty') {
      const { parameter: inner } = parameter;
      const name = inner.type === 'AssignmentPattern' ? inner.left : inner;
      if (name.type !== 'Identifier') continue;
      const value = evaluate(m, name, frame);
      for (const thing of frame.self.things) setOwn(m, thing, name.name, value, parameter, true);
    }
  }
}

function runBody(m: Machine, node: FunctionNode, call: Call, frame: Frame): Value {
  const { body } = node;
  bindParameters(m, node, call, frame);
  if (body.type !== 'BlockStatement') return evaluate(m, body, frame);

  const exit = (frame.exit = m.store.open());
  m.saw(body, NOTHING);
  const completes = executeAll(m, body.body, frame);
  m.store.close(exit);
  m.scheduler.outlives(exit.start);
  if (completes) return join(exit.carried, UNDEFINED.tainted(exit.condition));
  if (!exit.isLeft) return NEVER;
  return exit.carried === NEVER ? NOTHING : exit.carried;
}

function activate(m: Machine, fn: Thing, closure: Closure, node: FunctionNode, call: Call): Value {
  const frame = new Frame(node, closure.frame, m.store.tick());
  if (node.type !== 'ArrowFunctionExpression') {
    frame.self = call.receiver;
    frame.args = call.args;
    frame.callee = fn;
  }
  if (node.generator) {
    // It runs to its end at once, and stands for the list of all that it yields.
    const yielded = (frame.yielded = m.array(node, NOTHING));
    const returned = runBody(m, node, call, frame);
    m.store.add(
      yielded.rest,
      returned.withConstants(returned.constants.filter((item) => item !== undefined)),
    );
    return yielded.value;
  }
  if (node.async) return asAsync(m, call.node, () => runBody(m, node, call, frame));
  return runBody(m, node, call, frame);
}

/** Runs a function of the project, with the very arguments of this call. */
export function invoke(m: Machine, fn: Thing, call: Call): Value {
  const { closure } = fn;
  const node = closure?.node;
  if (!closure || !node) return UNDEFINED;
  m.facts?.recordCall(node, call.node, m.origins.isSweeping ? undefined : call.receiver);
  const access = stateAccess(m, node, call);
  if (access) return access;
  return m.budget.spend(node, call, (granted) => {
    m.callStack.push(granted.args);
    const result = m.packages.holds(node)
      ? m.packages.enter(call.node, () => activate(m, fn, closure, node, granted))
      : activate(m, fn, closure, node, granted);
    m.callStack.pop();
    return result;
  });
}
