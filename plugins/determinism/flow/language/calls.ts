import type {
  CallExpression,
  MemberExpression,
  NewExpression,
  Node,
  OptionalCallExpression,
  OptionalMemberExpression,
  TaggedTemplateExpression,
} from '@babel/types';
import { active, CLEAN, union, type Taint } from '../domain/taint.js';
import type { Thing } from '../domain/thing.js';
import { join, joinAll, NOTHING, UNDEFINED, type Value } from '../domain/value.js';
import type { Machine } from '../machine.js';
import { callOf, type Call } from '../models/model.js';
import { callUnknown } from '../models/unknown.js';
import { callSuper, construct } from './classes.js';
import { elementsOf, orderOf } from './contents.js';
import { evaluate, plainKey } from './expressions.js';
import type { Frame } from './frame.js';
import { invoke } from './functions.js';
import { findCell, getKeyed, getProperty, namesOf, outsideBaseOf } from './properties.js';

type CallNode = CallExpression | OptionalCallExpression | NewExpression;
type Member = MemberExpression | OptionalMemberExpression;

// Closures of one function are mostly copies from the passes of a loop.
const MAX_CLOSURES_PER_FUNCTION = 6;

/** Runs whichever of several things a call may do. `condition` decides which. */
function anyOf(m: Machine, condition: Taint, options: readonly (() => Value)[]): Value {
  if (options.length === 1 && condition.length === 0) return options[0]?.() ?? NOTHING;
  const results: Value[] = [];
  m.store.choose(
    { condition },
    options.map((option) => () => results.push(option()) > 0),
  );
  return m.store.summaries.compact(joinAll(results)).tainted(active(condition));
}

function callThing(m: Machine, fn: Thing, call: Call): Value {
  if (fn.closure) return call.isNew ? construct(m, fn, call) : invoke(m, fn, call);
  if (fn.model) return fn.model(m, call);
  if (fn.kind === 'external') return m.library.callExternal(m, fn, call);
  return callUnknown(m, call, 'a function that is not known');
}

function callablesOf({ things }: Value): Thing[] {
  const counts = new Map<Node | undefined, number>();
  return things.toReversed().filter(({ kind, site }) => {
    if (kind === 'external') return true;
    if (kind !== 'function' && kind !== 'data') return false;
    const key = kind === 'data' ? undefined : site;
    const count = counts.get(key) ?? 0;
    counts.set(key, count + 1);
    return count < (kind === 'data' ? 1 : MAX_CLOSURES_PER_FUNCTION);
  });
}

export function callValue(m: Machine, callee: Value, call: Call): Value {
  const only = callee.things.length === 1 && !callee.isTainted ? callee.things[0] : undefined;
  if (only?.kind === 'function' || only?.kind === 'external') return callThing(m, only, call);
  const callables = callablesOf(callee);
  if (callables.length === 0) {
    // A call of nothing would crash, so more likely the analysis has lost the function.
    const isLost = callee === UNDEFINED && call.node.type === 'CallExpression' && !m.store.watcher;
    if (!callee.isUnknown && !isLost) return NOTHING.tainted(callee.taint);
    return callUnknown(m, call, 'a function that is not known').tainted(callee.taint);
  }
  // An object's entries are unknown data until the functions that the source puts there are seen.
  const known = callables.filter(({ kind }) => kind !== 'data');
  const options = (known.length > 0 ? known : callables).map((fn) => () => callThing(m, fn, call));
  return anyOf(m, callee.taint, options);
}

/** The method that the project or a model gives a thing. Undefined where the language's applies. */
function methodOf(m: Machine, thing: Thing, name: string, node: Node): Value | undefined {
  const { kind } = thing;
  const cell = findCell(thing, name);
  if (kind === 'external') return getProperty(m, thing.value, name, node).withTaint(CLEAN);
  if (cell && (cell.accessor || cell.value.things.some((held) => held.kind !== 'data'))) {
    return getProperty(m, thing.value, name, node);
  }
  if (thing.restCell?.value.isFunction && kind !== 'array' && kind !== 'map' && kind !== 'set') {
    return getProperty(m, thing.value, name, node);
  }
  if (kind !== 'object' && kind !== 'function') return undefined;
  if (
    !cell &&
    m.library.isBuiltinMethod(name) &&
    outsideBaseOf(thing)?.name?.startsWith('ctx') !== true
  )
    return undefined;
  return thing.isOpen && !thing.parent ? undefined : getProperty(m, thing.value, name, node);
}

function callMethod(m: Machine, name: string, call: Call, member: Node = call.node): Value {
  const { things, isTainted } = call.receiver;
  const only = things.length === 1 ? things[0] : undefined;
  if (!only || (isTainted && only.kind !== 'external')) return callMethods(m, name, call, member);
  const method = methodOf(m, only, name, member);
  if (!method) return m.library.callBuiltinMethod(m, name, call);
  if (member !== call.node) m.saw(member, method);
  return callValue(m, method, call);
}

/** Calls the method of each thing that the receiver may be. */
function callMethods(m: Machine, name: string, call: Call, member: Node): Value {
  const { receiver } = call;
  const plain: Thing[] = [];
  const byMethod = new Map<Value, Thing[]>();
  for (const thing of receiver.things) {
    const method = methodOf(m, thing, name, member);
    if (!method) plain.push(thing);
    else if (!byMethod.get(method)?.push(thing)) byMethod.set(method, [thing]);
  }
  const on = (things: Thing[]): Call =>
    things.length === receiver.things.length
      ? call
      : { ...call, receiver: receiver.withThings(things) };

  const options: (() => Value)[] = [];
  for (const [method, things] of byMethod) {
    if (member !== call.node) m.saw(member, method);
    options.push(() => callValue(m, method, on(things)));
  }
  if (plain.length > 0 || (options.length === 0 && (receiver.isUnknown || receiver.mayBeString))) {
    options.push(() => m.library.callBuiltinMethod(m, name, on(plain)));
  }
  // A tainted reference means that which object's method runs differs between nodes.
  const hasOwnCode = byMethod.size > 0 && receiver.things.some(({ kind }) => kind !== 'external');
  return anyOf(m, hasOwnCode ? receiver.taint : CLEAN, options);
}

/** Adds the elements of a list to a call, as `...list` and `apply` do. */
export function spreadInto(m: Machine, call: Call, list: Value, node: Node): void {
  const items = list.things.length === 1 && !call.spread ? list.things[0]?.items : undefined;
  if (items) return void call.args.push(...items.map((item) => item.tainted(list.taint)));
  call.spread = {
    elements: join(call.spread?.elements ?? NOTHING, elementsOf(m, list, node)),
    order: union(call.spread?.order ?? CLEAN, orderOf(m, list)),
  };
}

function prepare(m: Machine, node: CallNode, receiver: Value, frame: Frame): Call {
  const call = callOf(node, [], receiver);
  call.isNew = node.type === 'NewExpression';
  for (const argument of node.arguments) {
    if (argument.type === 'SpreadElement') {
      spreadInto(m, call, evaluate(m, argument.argument, frame), argument);
    } else if (call.spread) {
      call.spread.elements = join(call.spread.elements, evaluate(m, argument, frame));
    } else {
      call.args.push(evaluate(m, argument, frame));
    }
  }
  return call;
}

function evaluateMethodCall(m: Machine, node: CallNode, member: Member, frame: Frame): Value {
  const object = evaluate(m, member.object, frame);
  const name = plainKey(member.property, member.computed);
  if (member.object.type === 'Super' && name !== undefined) {
    const method = m.saw(member, getProperty(m, object, name, member));
    return callValue(m, method, prepare(m, node, frame.self, frame));
  }
  if (name !== undefined) return callMethod(m, name, prepare(m, node, object, frame), member);

  const key = evaluate(m, member.property, frame);
  const call = prepare(m, node, object, frame);
  const names = namesOf(key);
  if (!names) return callValue(m, m.saw(member, getKeyed(m, object, key, member)), call);
  return anyOf(
    m,
    key.taint,
    names.map((each) => () => callMethod(m, each, call, member)),
  );
}

function isMember(node: Node): node is Member {
  return node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression';
}

function unwrapped(node: Node): Node {
  return node.type.startsWith('TS') && 'expression' in node
    ? unwrapped(node.expression as Node)
    : node;
}

export function evaluateCall(m: Machine, node: CallNode, frame: Frame): Value {
  const callee = unwrapped(node.callee);
  let result: Value;
  if (callee.type === 'Super') {
    result = callSuper(m, frame, prepare(m, node, frame.self, frame));
  } else if (callee.type === 'Import') {
    result = m.modules.require(prepare(m, node, UNDEFINED, frame), true);
  } else if (isMember(callee) && node.type !== 'NewExpression') {
    result = evaluateMethodCall(m, node, callee, frame);
  } else {
    const fn = evaluate(m, callee, frame);
    result = callValue(m, fn, prepare(m, node, UNDEFINED, frame));
  }
  m.scheduler.attribute(result, node);
  return result;
}

export function evaluateTaggedTemplate(
  m: Machine,
  node: TaggedTemplateExpression,
  frame: Frame,
): Value {
  const { quasi, tag } = node;
  const values = quasi.expressions.map((part) => evaluate(m, part, frame));
  const text = evaluate(m, { ...quasi, expressions: [] }, frame).withConstants([], true);
  const result = callValue(
    m,
    evaluate(m, tag, frame),
    callOf(node, [m.array(node, text).value, ...values]),
  );
  return result.tainted(text.taint);
}
