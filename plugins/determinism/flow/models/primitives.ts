import { concatenate, stringsOf, truthOf } from '../domain/constants.js';
import { CLEAN, union, without, type Taint } from '../domain/taint.js';
import {
  constant,
  HOLE,
  NOTHING,
  strings,
  UNDEFINED,
  unknown,
  type Value,
} from '../domain/value.js';
import { callValue } from '../language/calls.js';
import { asPrimitive, contentsOf } from '../language/contents.js';
import { raise } from '../language/jumps.js';
import { derivedMeaning, power, truthiness } from '../language/operators.js';
import { getProperty, setOwn } from '../language/properties.js';
import type { Machine } from '../machine.js';
import { log } from './loggers.js';
import { allArguments, argumentAt, callOf, named, taintOfArguments } from './model.js';
import type { Call, Model, Models } from './model.js';
import { isInstallPath } from './paths.js';
import { callOutside } from './unknown.js';

const MAX_PIECES = 32;

/** A number or a text that depends on the arguments alone. */
export function calculate(m: Machine, call: Call): Value {
  return unknown(taintOfArguments(m, call)).withMeaning(derivedMeaning(call.args));
}

/** The greatest of some numbers is the same in any order. */
function extreme(m: Machine, call: Call): Value {
  return unknown(contentsOf(m, allArguments(call))).withMeaning(derivedMeaning(call.args));
}

function makeError(m: Machine, call: Call): Value {
  const error = m.instance('Error()', call.node);
  error.rest.value = NOTHING.tainted(contentsOf(m, allArguments(call)));
  return error.value;
}

/** Each call of `Symbol` in the source gives a key of its own. */
function makeSymbol(_: Machine, { node }: Call): Value {
  return constant(`Symbol(${node.loc?.filename}:${node.start})`);
}

/** A view shares its bytes with the buffer that it is made on. */
function view(m: Machine, call: Call): Value {
  const given = argumentAt(call, 0);
  const buffers = given.things.filter(({ kind, site }) => kind === 'external' && site);
  const own = m.instance('Uint8Array()', call.node);
  return own.value.withThings([own, ...buffers]).tainted(taintOfArguments(m, call));
}

export function assertion(m: Machine, call: Call): Value {
  raise(m, m.instance('Error()', call.node).value, taintOfArguments(m, call));
  return UNDEFINED;
}

/** `seedrandom(seed, { global: true })` also puts its generator in the place of Math.random. */
function seedGenerator(m: Machine, call: Call): Value {
  const { node, receiver, isNew, source = CLEAN } = call;
  const generator = m.instance('seedrandom()', node).value;
  const seeded = generator.tainted(union(taintOfArguments(m, call), source));
  const math = m.external('Math');
  const isGlobal = truthOf(getProperty(m, argumentAt(call, 1), 'global', node));
  if (isGlobal || (receiver.things.includes(math) && !isNew)) {
    setOwn(m, math, 'random', seeded, node, true);
  }
  return seeded;
}

/** Unlike JSON, these print the stack of an error. */
function describe(m: Machine, call: Call): Value {
  const errors = allArguments(call).things.filter(({ name }) => name === 'Error()');
  const stacks = errors.map(({ value }) => getProperty(m, value, 'stack', call.node).taint);
  return unknown(stacks.reduce(union, taintOfArguments(m, call)));
}

/** Everything after it in the round is skipped. */
function exit(m: Machine): Value {
  m.store.abort();
  return UNDEFINED;
}

export const PRIMITIVE_MODELS: Models = {
  ...named('Number BigInt parseInt parseFloat isNaN isFinite', calculate),
  ...named('Math.max Math.min', extreme),
  'Math.pow': (m, call) => power(m, argumentAt(call, 0), argumentAt(call, 1), call.node),
  String: (m, call) => concatenate(constant(''), asPrimitive(m, argumentAt(call, 0), call.node)),
  Boolean: (_, call) => truthiness(argumentAt(call, 0)),
  ...named('DataView Uint8Array Uint32Array Int32Array Float64Array BigUint64Array', view),
  ...named('seedrandom Math.seedrandom', seedGenerator),
  ...named('util.inspect util.format', describe),
  // Without `new` it gives a text.
  Date: (m, call) => (call.isNew ? callOutside(m, call, 'Date') : constant(HOLE)),
  Symbol: makeSymbol,
  'Symbol.for': (_, call) => concatenate(constant('Symbol.for '), argumentAt(call, 0)),
  ...named('Error TypeError RangeError SyntaxError ReferenceError AggregateError', makeError),
  ...named('process.stdout.write process.stderr.write process.emitWarning', log),
  ...named('process.exit process.abort', exit),
};

function taintOfUse(m: Machine, call: Call): Taint {
  return union(contentsOf(m, call.receiver), taintOfArguments(m, call));
}

/** Known text stays known through these, since it may be a path or SQL. */
function transform(change: (text: string) => string): Model {
  return (m, call) => strings(stringsOf(call.receiver).map(change), taintOfUse(m, call));
}

function replace(m: Machine, call: Call): Value {
  const { node, receiver } = call;
  const given = argumentAt(call, 1);
  const put = given.isFunction
    ? callValue(m, given, callOf(node, [unknown(receiver.taint)]))
    : given;
  return concatenate(asPrimitive(m, receiver), constant(HOLE)).tainted(
    union(taintOfUse(m, call), contentsOf(m, put)),
  );
}

function split(m: Machine, call: Call): Value {
  const [separator] = stringsOf(argumentAt(call, 0));
  const pieces = stringsOf(call.receiver).flatMap((text) => {
    const parts = separator && separator !== HOLE ? text.split(separator) : [text + HOLE];
    return parts.length > MAX_PIECES ? [text + HOLE] : parts;
  });
  const taint = taintOfUse(m, call);
  return m.array(call.node, strings([...pieces, HOLE], taint)).value.tainted(taint);
}

/** Where the contract is installed cancels out if it begins both texts. */
function startsWith(m: Machine, call: Call): Value {
  const isInstalled = ({ taint }: Value): boolean =>
    taint.some(({ origin }) => isInstallPath(origin));
  const taint = taintOfUse(m, call);
  const cancels = isInstalled(call.receiver) && isInstalled(argumentAt(call, 0));
  return unknown(cancels ? without(taint, isInstallPath) : taint);
}

export const STRING_METHODS: Models = {
  ...named(
    'toString valueOf normalize',
    transform((text) => text),
  ),
  ...named(
    'trim trimStart trimEnd',
    transform((text) => text.trim()),
  ),
  toLowerCase: transform((text) => text.toLowerCase()),
  toUpperCase: transform((text) => text.toUpperCase()),
  ...named('replace replaceAll', replace),
  split,
  startsWith,
};

/** `text.concat(…)`, which TypeScript makes of a template string. */
export function concatenateAll(m: Machine, { node, receiver, args }: Call): Value {
  return args.reduce((text, part) => concatenate(text, asPrimitive(m, part, node)), receiver);
}
