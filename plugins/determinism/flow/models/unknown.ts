import type { Function as FunctionNode, Node } from '@babel/types';
import { active, CLEAN, union, type Taint } from '../domain/taint.js';
import { join, joinAll, NOTHING, unknown, type Value } from '../domain/value.js';
import { escape } from '../effects.js';
import { callValue } from '../language/calls.js';
import { contentsOf, elementsOf } from '../language/contents.js';
import type { Machine } from '../machine.js';
import { noteOrder } from '../timing/writes.js';
import { pipeInto } from './fs.js';
import { newUser } from './hotpocket.js';
import { allArguments, argumentAt, callOf, type Call } from './model.js';

const CONTEXT = /^(ctx|context|(hp|contract|hpc)(Ctx|Context))$/i;
const CONTEXT_MEMBER = /^(users|unl|readonly|lclSeqNo|lclHash|contractId)$/;
// These change their object, and in a way that depends on the order of the calls.
const APPENDS = /^(update|write\w*|append|push|end|add|plus|set\w*|generateKeys)$/;

function methodNameOf({ node }: Call): string {
  const member = 'callee' in node && 'property' in node.callee ? node.callee.property : undefined;
  return member?.type === 'Identifier' ? member.name : '';
}

/** The functions among the arguments, and in an object of options. */
function callbacksOf({ args }: Call): Value[] {
  const things = joinAll(args).things;
  const options = things.flatMap(({ kind, fields, parent }) =>
    kind === 'object' && !parent
      ? [...(fields?.values() ?? [])].flatMap(({ value }) => value.things)
      : [],
  );
  const isCallback = ({ closure, model }: (typeof things)[number]): boolean =>
    !!model || (!!closure && !closure.classNode);
  return [...things, ...options].filter(isCallback).map(({ value }) => value);
}

/** Runs the callbacks that outside code is given, with anything that it might pass them. */
function runCallbacks(m: Machine, call: Call, made: Value, source: Taint): Taint {
  const { node } = call;
  let returned = CLEAN;
  for (const callback of callbacksOf(call)) {
    const lists = joinAll(call.args).things.filter(({ kind }) => kind === 'array');
    const given = join(
      made,
      lists.length > 0 ? elementsOf(m, NOTHING.withThings(lists), node) : NOTHING,
    );
    const [parameter] = callback.things[0]?.closure?.node?.params ?? [];
    const isContext = parameter?.type === 'Identifier' && parameter.name === 'ctx' && !m.hasInit;
    const first = isContext ? m.external('ctx').value : given;
    const run = (): boolean => {
      const result = callValue(m, callback, callOf(node, [first, given, given], given));
      returned = union(returned, contentsOf(m, result));
      return true;
    };
    m.scheduler.listen(() => m.store.choose({ condition: source }, [run]));
  }
  return returned;
}

/**
 * Outside code that computes: its result, and whatever it hands to callbacks, depends on all that
 * it is given. `source` is the taint that the call itself adds.
 */
export function callOutside(m: Machine, call: Call, name?: string, source: Taint = CLEAN): Value {
  const { node, receiver } = call;
  const passed = allArguments(call);
  const given = union(contentsOf(m, passed), call.spread?.order ?? CLEAN);
  const taint = union(union(given, source), contentsOf(m, receiver));
  const method = methodNameOf(call);
  if (APPENDS.test(method)) {
    for (const thing of receiver.things) {
      if (!thing.site || !thing.isOpen) continue;
      const kept = NOTHING.tainted(union(given, source));
      m.store.add(thing.rest, kept);
      if (!method.startsWith('set')) noteOrder(m, thing, node);
    }
  }
  if (method === 'copy') {
    for (const target of call.args[0]?.things ?? [])
      m.store.add(target.rest, NOTHING.tainted(taint));
  }
  if (method === 'pipe' || method === 'pipeline' || name?.endsWith('.pipeline')) {
    for (const target of call.args) pipeInto(m, target, taint, call);
  }
  const made = name === undefined ? m.make('data', node) : m.instance(`${name}()`, node);
  if (passed.things.length === 0) return made.value.tainted(taint);
  const deciding = union(source, active(receiver.taint));
  const handed = m.data(node, taint);
  return made.value.tainted(union(taint, runCallbacks(m, call, handed, deciding)));
}

/** Outside code may put anything of this taint into these objects, so nothing in them is sure. */
function mayChange(m: Machine, { things }: Value, taint: Taint): void {
  const anything = unknown(taint);
  for (const thing of things) {
    if (thing.kind !== 'object' && thing.kind !== 'array' && thing.kind !== 'data') continue;
    thing.isOpen = true;
    thing.items = undefined;
    if (taint.length > 0) m.store.add(thing.rest, anything);
    for (const cell of thing.fields?.values() ?? []) {
      if (cell.value.isExact) m.store.add(cell, anything);
    }
  }
}

/** Such as lodash's `set` and `merge`. */
export function changeFirstArgument(m: Machine, call: Call): Value {
  const target = argumentAt(call, 0);
  mayChange(m, target, callOutside(m, { ...call, args: call.args.slice(1) }).taint);
  return target;
}

/** Code that cannot be seen, and that may store or send what it is given. */
export function callUnknown(m: Machine, call: Call, label: string, name?: string): Value {
  escape(m, contentsOf(m, allArguments(call)), call.node, label);
  mayChange(m, allArguments(call), CLEAN);
  return callOutside(m, call, name);
}

function guess(m: Machine, parameter: Node): Value {
  switch (parameter.type) {
    case 'AssignmentPattern':
      return join(guess(m, parameter.left), m.data(parameter));
    case 'TSParameterProperty':
      return guess(m, parameter.parameter);
    case 'Identifier':
      if (CONTEXT.test(parameter.name)) return m.external('ctx').value;
      return parameter.name === 'user' ? newUser(m, parameter).value : m.data(parameter);
    case 'ObjectPattern': {
      const isContext = parameter.properties.some(
        (part) =>
          'key' in part && part.key.type === 'Identifier' && CONTEXT_MEMBER.test(part.key.name),
      );
      return isContext ? m.external('ctx').value : m.data(parameter);
    }
    default:
      return m.data(parameter);
  }
}

/** Arguments for a function whose callers are not known. Names tell `ctx` and a user. */
export function guessArguments(m: Machine, { params }: FunctionNode): Value[] {
  return params.map((parameter) => guess(m, parameter));
}
