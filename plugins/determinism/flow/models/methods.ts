import type { ValueKind } from '../../rule-context.js';
import type { Thing } from '../domain/thing.js';
import { joinAll, type Value } from '../domain/value.js';
import { ancestorsOf } from '../language/properties.js';
import type { Machine } from '../machine.js';
import { taintOfCall } from '../sources.js';
import { ARRAY_METHODS } from './arrays.js';
import { MAP_METHODS, SET_METHODS } from './collections.js';
import { tableOf, type Call, type Model } from './model.js';
import { FUNCTION_METHODS, OBJECT_METHODS } from './objects.js';
import { concatenateAll, STRING_METHODS } from './primitives.js';
import { PROMISE_METHODS } from './promises.js';
import { runIfSql } from './sqlite.js';
import { callOutside, callUnknown } from './unknown.js';

// What an outside object or unknown data is, only the name of the method can tell.
const GUESSED = tableOf({
  ...STRING_METHODS,
  ...ARRAY_METHODS,
  ...PROMISE_METHODS,
  ...FUNCTION_METHODS,
  ...OBJECT_METHODS,
});

const BY_KIND: Record<ValueKind, ReadonlyMap<string, Model>> = {
  array: tableOf({ ...ARRAY_METHODS, ...OBJECT_METHODS }),
  map: tableOf(MAP_METHODS),
  set: tableOf(SET_METHODS),
  promise: tableOf(PROMISE_METHODS),
  function: tableOf({ ...FUNCTION_METHODS, ...OBJECT_METHODS }),
  object: tableOf(OBJECT_METHODS),
  data: GUESSED,
  external: GUESSED,
};

// These mean the same of a string, whose parts are no objects.
const ALSO_OF_TEXT = /^(slice|at|includes|indexOf|lastIndexOf)$/;
const PROTOTYPES = [String, Number, Date, RegExp, Buffer, Array, Map, Set, Promise, Function].map(
  ({ prototype }) => prototype as object,
);

export function isBuiltinMethod(name: string): boolean {
  return PROTOTYPES.some((prototype) => name in prototype);
}

/** A class that extends Map is a Map. */
function kindOf(thing: Thing): ValueKind {
  if (thing.kind !== 'object') return thing.kind;
  const base = ancestorsOf(thing).find(({ kind }) => kind !== 'object' && kind !== 'external');
  return base?.kind ?? (thing.isOpen ? 'data' : 'object');
}

export function guessedMethod(name: string): Model | undefined {
  return GUESSED.get(name);
}

function callOnKind(m: Machine, kind: ValueKind | 'primitive', name: string, call: Call): Value {
  if (kind === 'primitive' && name === 'concat' && call.receiver.mayBeString) {
    return concatenateAll(m, call);
  }
  const isText = kind === 'primitive' && ALSO_OF_TEXT.test(name);
  const model = isText ? undefined : BY_KIND[kind === 'primitive' ? 'data' : kind].get(name);
  if (model) return model(m, call);
  const result = runIfSql(m, name, call);
  if (result) return result;
  return isBuiltinMethod(name) ? callOutside(m, call) : callUnknown(m, call, `.${name}()`);
}

/** A method that the project does not define, of anything but a named outside object. */
export function callBuiltinMethod(m: Machine, name: string, call: Call): Value {
  const { receiver } = call;
  const taint = taintOfCall(m, m.catalogue.sources('method', name), call, name);
  const groups = new Map<ValueKind, Thing[]>();
  for (const thing of receiver.things) {
    const kind = kindOf(thing);
    if (!groups.get(kind)?.push(thing)) groups.set(kind, [thing]);
  }
  if (groups.size <= 1) {
    const [kind = 'primitive' as const] = groups.keys();
    return callOnKind(m, kind, name, call).tainted(taint);
  }
  // Unknown data beside a known collection is taken for more of the same.
  const known = [...groups.keys()].filter((kind) => kind !== 'data' && BY_KIND[kind].has(name));
  const data = groups.get('data') ?? [];
  const results = (known.length > 0 ? known : (['data'] as const)).map((kind) => {
    const things = known.length > 0 ? [...(groups.get(kind) ?? []), ...data] : receiver.things;
    return callOnKind(m, kind, name, { ...call, receiver: receiver.withThings(things) });
  });
  return joinAll(results).tainted(taint);
}
