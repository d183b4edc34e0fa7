import type { Node } from '@babel/types';
import { placeOf } from '../project/project.js';
import type { Argument, SourceUse } from '../rule.js';
import type { Entry } from './catalogue.js';
import { CLEAN, Fate, type Taint } from './domain/taint.js';
import { NOTHING, UNDEFINED, type Value } from './domain/value.js';
import { mayFail } from './language/jumps.js';
import { getProperty } from './language/properties.js';
import type { Machine } from './machine.js';
import type { Call } from './models/model.js';
import { relativeToState } from './models/paths.js';

function describe(m: Machine, value: Value, node: Node): Argument {
  return {
    strings: value.constants.filter((item) => typeof item === 'string').map(relativeToState),
    names: value.things.flatMap(({ name }) => name ?? []),
    mayBeMissing: value === NOTHING || value.constants.some((item) => item == null),
    option: (key) =>
      describe(m, value.things.length > 0 ? getProperty(m, value, key, node) : UNDEFINED, node),
  };
}

function assignedVariable(m: Machine, name: string): Value {
  const cell = m.external('process.env').fields?.get(name);
  const value = cell ? m.store.read(cell) : UNDEFINED;
  return value.isExact ? value : UNDEFINED;
}

function useOf(m: Machine, { args, receiver, node }: Call): SourceUse {
  return {
    args: args.map((value) => describe(m, value, node)),
    receiver: describe(m, receiver, node),
    env: (name) => describe(m, assignedVariable(m, name), node),
  };
}

/** The place of a call or read. In a chain over several lines, that is where its name stands. */
function namedPart(node: Node): Node {
  const member = 'callee' in node ? node.callee : node;
  if (!('property' in member) || member.property.loc?.start.line === node.loc?.start.line)
    return node;
  return member.property;
}

/** The taint that a call's result gets from the first of `entries` that applies to it. */
export function taintOfCall(
  m: Machine,
  entries: readonly Entry[],
  call: Call,
  name: string,
): Taint {
  if (entries.length === 0) return CLEAN;
  const entry = entries.find(({ source }) => source.when?.(useOf(m, call)) ?? true);
  if (!entry) return CLEAN;
  const taint = m.origins.at(placeOf(namedPart(call.node)), call.node, name, entry);
  const { fillsArgument, fillsReceiver } = entry.source;
  const filled = fillsArgument ? call.args[0] : fillsReceiver ? call.receiver : undefined;
  for (const thing of filled?.things ?? []) m.store.add(thing.rest, NOTHING.tainted(taint));
  if (entry.source.mayWrite)
    m.origins.settle(taint, Fate.Escaped, call.node, 'may change state by itself,');
  if (entry.source.mayFail) mayFail(m, taint, call.node);
  return taint;
}

export function taintOfRead(m: Machine, name: string, node: Node): Taint {
  const entry = m.catalogue.sources('read', name)[0];
  return entry ? m.origins.at(placeOf(namedPart(node)), node, name, entry) : CLEAN;
}
