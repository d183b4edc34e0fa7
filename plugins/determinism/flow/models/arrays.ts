import type { Node } from '@babel/types';
import { concatenate, stringsOf, textsOf } from '../domain/constants.js';
import { active, CLEAN, union, withStep, type Taint } from '../domain/taint.js';
import { constant, HOLE, join, joinAll, NOTHING, strings } from '../domain/value.js';
import { UNDEFINED, UNKNOWN, unknown, type Value } from '../domain/value.js';
import { callValue } from '../language/calls.js';
import { asPrimitive, contentsOf, elementsOf, membershipOf } from '../language/contents.js';
import { orderOf, sizeLike } from '../language/contents.js';
import { forEachOf, repeat } from '../language/loops.js';
import type { Machine } from '../machine.js';
import { foldsInto } from '../timing/accumulation.js';
import { noteTies } from '../timing/ties.js';
import { append, noteMembership } from '../timing/writes.js';
import { allArguments, argumentAt, callOf, named, taintOfArguments } from './model.js';
import type { Call, Model, Models } from './model.js';

const elements = (m: Machine, { receiver, node }: Call): Value => elementsOf(m, receiver, node);

/** A new list with one element for each of the receiver's, in the same order. */
function alike(
  m: Machine,
  { node, receiver }: Call,
  held: Value,
  order = orderOf(m, receiver),
): Value {
  return sizeLike(m.array(node, held, order), receiver).tainted(receiver.taint);
}

/** Calls the callback for each element. `isDecided` tells if it singles one out whatever the order. */
function visit(m: Machine, call: Call): { results: Value; isDecided: boolean } {
  const { node, receiver } = call;
  const index = unknown(orderOf(m, receiver));
  const seen = { results: NOTHING, isDecided: false };
  forEachOf(m, receiver, node, (element) => {
    const inner = callOf(node, [element, index, receiver], argumentAt(call, 1));
    seen.results = join(seen.results, callValue(m, argumentAt(call, 0), inner));
    seen.isDecided = m.disorder?.picksSender ?? false;
  });
  return seen;
}

export function mapList(m: Machine, call: Call): Value {
  const { results } = visit(m, call);
  for (const thing of results.things) thing.isMany = true;
  return alike(m, call, results);
}

/** The elements of the lists among some values, and the other values as they are. */
function flattened(m: Machine, value: Value, node: Node): { held: Value; order: Taint } {
  const lists = value.things.filter(({ kind }) => kind === 'array');
  if (lists.length === 0) return { held: value, order: CLEAN };
  const inner = NOTHING.withThings(lists);
  const others = value.withThings(value.things.filter(({ kind }) => kind !== 'array'));
  const held = join(others, elementsOf(m, inner, node));
  return { held: held.tainted(membershipOf(m, inner)), order: orderOf(m, inner) };
}

function flatten(m: Machine, call: Call, nested: Value, own: Value = NOTHING): Value {
  const { node, receiver } = call;
  const { held, order } = flattened(m, nested, node);
  const list = m.array(node, join(own, held), union(order, orderOf(m, receiver)));
  const isOfLists = nested.things.some(({ kind }) => kind === 'array' || kind === 'data');
  const members = union(membershipOf(m, receiver), isOfLists ? nested.taint : CLEAN);
  return list.value.tainted(members);
}

function filter(m: Machine, call: Call): Value {
  const { results } = visit(m, call);
  const kept = alike(m, call, elements(m, call));
  for (const thing of kept.things)
    if (thing.sizeMeaning !== 'progress') thing.sizeMeaning = undefined;
  return kept.tainted(active(results.taint));
}

/** What decides which element is the first to pass a test. */
function firstMatch(m: Machine, call: Call): Taint {
  const { results, isDecided } = visit(m, call);
  const order = isDecided ? CLEAN : orderOf(m, call.receiver);
  return union(union(active(results.taint), order), membershipOf(m, call.receiver));
}

function test(m: Machine, call: Call): Value {
  return unknown(union(visit(m, call).results.taint, membershipOf(m, call.receiver)));
}

/** Whether a reducer gives the same total for any order of its elements. */
function isOrderless({ things }: Value): boolean {
  const node = things[0]?.closure?.node;
  const last = node?.body.type === 'BlockStatement' ? node.body.body.at(-1) : node?.body;
  const result = last?.type === 'ReturnStatement' ? last.argument : last;
  const total = node?.params[0];
  return !!total && !!result && foldsInto(total, result);
}

function reduce(m: Machine, call: Call): Value {
  const { node, receiver } = call;
  const reducer = argumentAt(call, 0);
  const order = orderOf(m, receiver);
  const total = m.store.cell(call.args[1] ?? elements(m, call));
  forEachOf(m, receiver, node, (element) => {
    const args = [m.store.read(total), element, unknown(order), receiver];
    const next = callValue(m, reducer, callOf(node, args));
    const picksOne = m.disorder?.isDecided ?? false;
    const isSafe = picksOne || (isOrderless(reducer) && !next.mayBeString);
    m.store.replace(
      total,
      isSafe ? next : next.tainted(withStep(order, node, 'sets the order of a fold')),
    );
  });
  return total.value;
}

/** Sorting leaves only the order that the comparison gives. */
function sortedOrder(m: Machine, call: Call): Taint {
  const { node } = call;
  const element = elements(m, call);
  const compare = argumentAt(call, 0);
  if (compare.things.length === 0) {
    const isOfObjects =
      element.things.length > 0 && element.things.every(({ kind }) => kind === 'object');
    return isOfObjects ? orderOf(m, call.receiver) : active(asPrimitive(m, element).taint);
  }
  let order = CLEAN;
  repeat(m, CLEAN, () => {
    order = union(order, active(callValue(m, compare, callOf(node, [element, element])).taint));
  });
  const tied = noteTies(m, element, compare, orderOf(m, call.receiver), node);
  return union(tied, withStep(order, node, 'decides the order of a sort'));
}

function sort(m: Machine, call: Call): Value {
  const { receiver } = call;
  const order = sortedOrder(m, call);
  if (receiver.things.length === 0) return receiver.tainted(order);
  for (const list of receiver.things) {
    list.items = undefined;
    if (m.npl.isHandling) list.lastOrder = union(list.lastOrder ?? CLEAN, order);
    else list.isSortedAfterWait ||= m.npl.waitsEnded > 0;
    m.store.replace(list.order, NOTHING.tainted(order));
  }
  return receiver;
}

function add(first: number): Model {
  return (m, call) => {
    const added = allArguments(call, first).tainted(active(call.receiver.taint));
    for (const list of call.receiver.things) {
      append(m, list, added, call.node, call.spread?.order ?? CLEAN);
    }
    return unknown(membershipOf(m, call.receiver)).withMeaning(
      call.receiver.things[0]?.sizeMeaning,
    );
  };
}

/** What decides which elements lie at the positions that a call names. */
function positionOf(m: Machine, call: Call, count: number): Taint {
  const indexes = call.args.slice(0, count).reduce((all, { taint }) => union(all, taint), CLEAN);
  return union(union(indexes, orderOf(m, call.receiver)), membershipOf(m, call.receiver));
}

function remove(m: Machine, call: Call): Value {
  const position = positionOf(m, call, 2);
  for (const list of call.receiver.things) noteMembership(m, list, UNKNOWN.tainted(position));
  return elements(m, call).tainted(position);
}

function splice(m: Machine, call: Call): Value {
  const removed = remove(m, call);
  if (call.args.length > 2 || call.spread) add(2)(m, call);
  return m.array(call.node, removed).value.tainted(removed.taint);
}

function slice(m: Machine, call: Call): Value {
  const copy = alike(m, call, elements(m, call));
  if (call.args.length === 0) return copy;
  for (const thing of copy.things) thing.sizeMeaning = undefined;
  return copy.tainted(positionOf(m, call, 2));
}

function joinText(m: Machine, call: Call): Value {
  const { node, receiver } = call;
  const separator = call.args[0] ?? constant(',');
  const taint = union(contentsOf(m, receiver), separator.taint);
  const items = receiver.things.length === 1 ? receiver.things[0]?.items : undefined;
  if (items?.length) {
    const texts = items.map((item) => asPrimitive(m, item, node));
    return texts
      .reduce((text, item) => concatenate(concatenate(text, separator), item))
      .tainted(taint);
  }
  // Every known element once, which is enough to tell the columns of an insert.
  const held = asPrimitive(m, elements(m, call), node);
  const known = stringsOf(held).filter((text) => text !== HOLE);
  return strings([known.join(textsOf(separator)[0]) + HOLE], union(taint, held.taint));
}

function search(isPositional: boolean): Model {
  return (m, call) =>
    unknown(
      union(contentsOf(m, call.receiver, undefined, !isPositional), taintOfArguments(m, call)),
    );
}

function next(m: Machine, call: Call): Value {
  const step = m.make('object', call.node);
  step.define('value', elements(m, call).tainted(positionOf(m, call, 0)));
  step.define('done', unknown(membershipOf(m, call.receiver)));
  return step.value;
}

function reverse(_: Machine, { receiver }: Call): Value {
  for (const list of receiver.things) list.items = undefined;
  return receiver;
}

export const ARRAY_METHODS: Models = {
  forEach: (m, call) => (visit(m, call), UNDEFINED),
  map: mapList,
  flatMap: (m, call) => flatten(m, call, visit(m, call).results),
  flat: (m, call) => flatten(m, call, elements(m, call)),
  concat: (m, call) => flatten(m, call, allArguments(call), elements(m, call)),
  filter,
  ...named('find findLast', (m, call) => {
    const deciding = firstMatch(m, call);
    return join(elements(m, call), UNDEFINED).tainted(deciding);
  }),
  ...named('findIndex findLastIndex', (m, call) =>
    unknown(union(firstMatch(m, call), orderOf(m, call.receiver))),
  ),
  some: test,
  every: (m, call) => {
    const answer = test(m, call);
    if (call.receiver.things.some(({ sizeMeaning }) => sizeMeaning === 'everyone'))
      m.npl.hearEveryone();
    return answer;
  },
  ...named('reduce reduceRight', reduce),
  sort,
  toSorted: (m, call) => alike(m, call, elements(m, call), sortedOrder(m, call)),
  reverse,
  ...named('toReversed values toArray', (m, call) => alike(m, call, elements(m, call))),
  ...named('with toSpliced', (m, call) =>
    alike(m, call, join(elements(m, call), allArguments(call))),
  ),
  keys: (m, call) => alike(m, call, UNKNOWN, CLEAN),
  entries: (m, call) =>
    alike(m, call, m.tuple(call.node, [unknown(orderOf(m, call.receiver)), elements(m, call)])),
  ...named('push unshift', add(0)),
  fill: (m, call) => (add(0)(m, call), call.receiver),
  ...named('pop shift', (m, call) => join(remove(m, call), UNDEFINED)),
  at: (m, call) => joinAll([elements(m, call), UNDEFINED]).tainted(positionOf(m, call, 1)),
  splice,
  slice,
  join: joinText,
  includes: search(false),
  ...named('indexOf lastIndexOf', search(true)),
  next,
};
