import type { Node } from '@babel/types';
import { stringsOf } from '../domain/constants.js';
import { union } from '../domain/taint.js';
import { constant, HOLE, join, NOTHING, unknown, type Value } from '../domain/value.js';
import { callValue } from '../language/calls.js';
import { contentsOf, copyProperties, valuesOf } from '../language/contents.js';
import { findCell } from '../language/properties.js';
import type { Machine } from '../machine.js';
import { argumentAt, callOf, type Call, type Models } from './model.js';

/** What a replacer or a reviver may put in place of the values in `source`. */
function replacedBy(m: Machine, { node, args: [, replacer] }: Call, source: Value): Value {
  if (!replacer?.isFunction) return NOTHING;
  return callValue(m, replacer, callOf(node, [unknown(source.taint), source], source));
}

/** A plain object with only those of its properties that a list of keys or a replacer keeps. */
function filtered(m: Machine, value: Value, filter: Value, node: Node): Value | undefined {
  const [object] = value.things;
  const keys = filter.things.length === 1 ? filter.things[0]?.items : undefined;
  const hasKnownKeys = keys?.every(({ isExact }) => isExact) ?? false;
  if (!filter.isFunction && !hasKnownKeys) return undefined;
  if (value.things.length !== 1 || object?.kind !== 'object' || object.isOpen) return undefined;
  if (findCell(object, 'toJSON')?.value.isFunction) return undefined;

  const copy = m.make('object', node);
  copyProperties(m, value, copy, node);
  for (const [key, cell] of copy.fields ?? []) {
    if (filter.isFunction)
      cell.value = callValue(m, filter, callOf(node, [constant(key), cell.value], value));
    else if (!keys?.flatMap(stringsOf).includes(key)) cell.value = NOTHING;
  }
  return copy.value;
}

function stringify(m: Machine, call: Call): Value {
  const { node } = call;
  const [value, filter] = [argumentAt(call, 0), argumentAt(call, 1)];
  const kept = filtered(m, value, filter, node) ?? value;
  // A list of keys sets their order.
  const hasKeyList = filter.things.some(({ kind }) => kind === 'array');
  const replaced = replacedBy(
    m,
    call,
    filter.isFunction ? join(kept, valuesOf(m, kept, node)) : kept,
  );
  const taints = [contentsOf(m, kept, node, hasKeyList), contentsOf(m, join(filter, replaced))];
  return constant(HOLE).tainted(taints.reduce(union));
}

function parse(m: Machine, call: Call): Value {
  const data = m.data(call.node, contentsOf(m, argumentAt(call, 0)));
  return data.tainted(contentsOf(m, replacedBy(m, call, data)));
}

export const JSON_MODELS: Models = { 'JSON.stringify': stringify, 'JSON.parse': parse };
