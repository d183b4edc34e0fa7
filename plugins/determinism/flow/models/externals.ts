import { isBuiltin } from 'node:module';
import { CLEAN, union, type Taint } from '../domain/taint.js';
import type { Thing } from '../domain/thing.js';
import type { Value } from '../domain/value.js';
import { commit, discard } from '../effects.js';
import { COMPUTES } from '../known-packages.js';
import { contentsOf } from '../language/contents.js';
import type { Machine } from '../machine.js';
import { taintOfCall } from '../sources.js';
import { BUFFER_MODELS } from './buffers.js';
import { COLLECTION_MODELS } from './collections.js';
import { EVENT_MODELS } from './events.js';
import { everpocketModel } from './everpocket.js';
import { fileSystemModel } from './fs.js';
import { HOTPOCKET_MODELS } from './hotpocket.js';
import { JSON_MODELS } from './json.js';
import { loggerModel } from './loggers.js';
import { callBuiltinMethod, guessedMethod } from './methods.js';
import { allArguments, named, tableOf, taintOfArguments, type Call, type Model } from './model.js';
import { OBJECT_MODELS } from './objects.js';
import { PATH_MODELS } from './paths.js';
import { assertion, calculate, PRIMITIVE_MODELS } from './primitives.js';
import { PROMISE_MODELS } from './promises.js';
import { runCommand } from './shell.js';
import { runIfSql, sqliteModel } from './sqlite.js';
import { TIMER_MODELS } from './timers.js';
import { callOutside, callUnknown, changeFirstArgument } from './unknown.js';

const RUNS_TEXT = /^(eval|Function|vm\.(run\w+|Script|compileFunction))$/;
// On an outside object these are its own methods, and not those of a list or a string.
const KEEPS_NAME =
  /^(toString|valueOf|slice|concat|join|keys|values|entries|add|at|with|fill|next|replace)$/;

const PLACES_ITS_SOURCE = /^Promise\./;

function runText(m: Machine, call: Call): Value {
  if (!m.origins.isSweeping) m.blindSpots.set(call.node, 'Text that is evaluated');
  return callUnknown(m, call, 'evaluated text');
}

const MODELS = tableOf({
  ...HOTPOCKET_MODELS,
  ...PRIMITIVE_MODELS,
  ...BUFFER_MODELS,
  ...JSON_MODELS,
  ...OBJECT_MODELS,
  ...COLLECTION_MODELS,
  ...PROMISE_MODELS,
  ...TIMER_MODELS,
  ...EVENT_MODELS,
  ...PATH_MODELS,
  ...named(
    'require __non_webpack_require__ require.main.require process.mainModule.require',
    (m, call) => m.modules.require(call),
  ),
  ...named(
    'set setWith update merge mergeWith assign assignIn extend defaults defaultsDeep unset remove pull pullAt fill',
    changeFirstArgument,
    'lodash.',
  ),
  'module.createRequire': (m) => m.external('require').value,
});

/** `Array.prototype.map.call(list, …)` is `list.map(…)`. */
function borrowedMethod(name: string): Model | undefined {
  const method = /^\w+\.prototype\.(\w+)$/.exec(name)?.[1];
  return method === undefined ? undefined : (m, call) => callBuiltinMethod(m, method, call);
}

function findModel(name: string): Model | undefined {
  if (RUNS_TEXT.test(name)) return runText;
  if (/^assert(\.\w+)*$/.test(name)) return assertion;
  const model = MODELS.get(name) ?? fileSystemModel(name) ?? sqliteModel(name);
  if (model) return model;
  if (/^(Math|Number)\.\w+$/.test(name)) return calculate;
  return loggerModel(name) ?? everpocketModel(name) ?? borrowedMethod(name);
}

/** What is known of an outside function from its name alone. */
export interface Behaviour {
  readonly model: Model | undefined;
  /** The last part of the name. */
  readonly method: string;
  /** It is part of the language or of Node, or of a package that is known to keep nothing. */
  readonly isKnown: boolean;
}

function behaviourOf(name: string): Behaviour {
  const root = /^[^.(]*/.exec(name)?.[0] ?? '';
  const isKnown = root in globalThis || isBuiltin(root) || COMPUTES.test(name);
  const method = name.slice(name.lastIndexOf('.') + 1);
  return { model: findModel(name), method: name.includes('.') ? method : '', isKnown };
}

function sourceTaint(m: Machine, name: string, method: string, call: Call): Taint {
  const { catalogue } = m;
  const made = call.isNew ? catalogue.sources('construct', name) : [];
  const byName = made.length > 0 ? made : catalogue.sources('call', name);
  const taint = taintOfCall(m, byName, call, name);
  return taint.length > 0
    ? taint
    : taintOfCall(m, catalogue.sources('method', method), call, method);
}

/** Whether a method such as `map`, `then` or `bind` means here what it does in the language. */
function isLanguageMethod(method: string, { receiver }: Call): boolean {
  if (/^(call|apply|bind|hasOwnProperty)$/.test(method)) return true;
  if (KEEPS_NAME.test(method)) return false;
  // `lodash.map(list, …)` is a function of a package, and no method of a list.
  return receiver.things.some(
    ({ site, name }) => site ?? /\(\)|^(process|ctx|user)\./.test(name ?? ''),
  );
}

export function callExternal(m: Machine, fn: Thing, call: Call): Value {
  const name = fn.name ?? '';
  const { model, method, isKnown } = (fn.behaviour ??= behaviourOf(name));
  const guessed = model ? undefined : guessedMethod(method);
  if (guessed && isLanguageMethod(method, call)) return guessed(m, call);

  const source = sourceTaint(m, name, method, call);
  const sink = m.catalogue.sink(name);
  if (sink) {
    const effect = { node: call.node, label: sink.label ?? name, resources: [name] };
    commit(m, effect, taintOfArguments(m, call));
  }
  // A function that outside code made, such as a seeded generator, holds what it was made from.
  const held = union(source, fn.site ? contentsOf(m, fn.value) : CLEAN);
  if (model) {
    const result = model(m, source.length > 0 ? { ...call, source } : call);
    return PLACES_ITS_SOURCE.test(name) ? result : result.tainted(held);
  }
  if (source.some(({ origin }) => origin.source.mayWrite)) runCommand(m, call, name);
  else if (source.length > 0) discard(m, contentsOf(m, allArguments(call)), call.node, name);
  if (isKnown || sink || source.length > 0) return callOutside(m, call, name, held);
  return runIfSql(m, method, call) ?? callUnknown(m, call, name, name).tainted(held);
}
