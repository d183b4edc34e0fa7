import { active, CLEAN, union } from '../domain/taint.js';
import { join, joinAll, NOTHING, NULL, UNDEFINED, UNKNOWN, type Value } from '../domain/value.js';
import { callValue } from '../language/calls.js';
import { elementsOf, orderOf, sizeLike } from '../language/contents.js';
import { raise } from '../language/jumps.js';
import type { Machine } from '../machine.js';
import { asAsync, awaited, makeDeferred, outcomeOf, resolvedWith } from '../timing/promises.js';
import type { Deferred } from '../timing/promises.js';
import { argumentAt, callOf, named, type Call, type Model, type Models } from './model.js';
import { errorOf } from './operations.js';

function settlersOf(m: Machine, { node }: Call, deferred: Deferred): [Value, Value] {
  return [
    m.native(node, (_, call) => (deferred.resolve(argumentAt(call, 0), call.node), UNDEFINED)),
    m.native(node, (_, call) => (deferred.reject(argumentAt(call, 0)), UNDEFINED)),
  ];
}

function construct(m: Machine, call: Call): Value {
  const deferred = makeDeferred(m, call.node);
  const region = m.store.open();
  const outer = m.catcher;
  m.catcher = { region, outer };
  callValue(m, argumentAt(call, 0), callOf(call.node, settlersOf(m, call, deferred)));
  m.catcher = outer;
  if (region.isLeft) deferred.reject(region.carried);
  m.store.close(region);
  return deferred.value;
}

function withResolvers(m: Machine, call: Call): Value {
  const deferred = makeDeferred(m, call.node);
  const [resolve, reject] = settlersOf(m, call, deferred);
  const parts = m.make('object', call.node);
  parts.define('promise', deferred.value);
  parts.define('resolve', resolve);
  parts.define('reject', reject);
  return parts.value;
}

/** `all` and `allSettled`: the results keep the order of the list, whichever finishes first. */
function gather(settle: (m: Machine, promised: Value, call: Call) => Value): Model {
  return (m, call) => {
    const { node } = call;
    const list = argumentAt(call, 0);
    const items = list.things.length === 1 ? list.things[0]?.items : undefined;
    return asAsync(m, node, () => {
      if (items)
        return m
          .tuple(
            node,
            items.map((item) => settle(m, item, call)),
          )
          .tainted(list.taint);
      const results = settle(m, elementsOf(m, list, node), call);
      return sizeLike(m.array(node, results, orderOf(m, list)), list).tainted(list.taint);
    });
  };
}

function describeOutcome(m: Machine, promised: Value, call: Call): Value {
  const { value, error, failure } = outcomeOf(m, promised);
  const described = m.make('object', call.node);
  described.define('status', UNKNOWN.tainted(union(failure, promised.taint)));
  described.define('value', join(value, UNDEFINED).tainted(failure));
  described.define('reason', join(error, errorOf(m, call)).tainted(failure));
  return described.value;
}

/** One wait for NPL messages, beside timers alone. */
function isVoteWithDeadline({ things }: Value): boolean {
  const promises = things.flatMap(({ promise }) => promise ?? []);
  const others = promises.filter(({ hearsNpl }) => !hearsNpl);
  return promises.length === others.length + 1 && others.length > 0;
}

/** Which of them wins is a source, which a rule names. */
function race(m: Machine, call: Call): Value {
  const { node, source = CLEAN } = call;
  return asAsync(m, node, () => {
    const runners = elementsOf(m, argumentAt(call, 0), node);
    const isVote = isVoteWithDeadline(runners);
    const winner = isVote ? m.npl.cutShortAt(node) : source;
    const { value, error, failure } = outcomeOf(m, runners);
    if (isVote) m.npl.noteWaitEnded(winner);
    if (error !== NOTHING) raise(m, error, union(failure, winner));
    return join(value, UNDEFINED).tainted(winner);
  });
}

function chain(m: Machine, call: Call, onResult: Value, onError: Value): Value {
  const { node, receiver } = call;
  return asAsync(m, node, () => {
    const { value, error, failure } = outcomeOf(m, receiver);
    const result = value === NOTHING ? m.data(node, receiver.taint) : value;
    const succeed = (): Value =>
      onResult.things.length > 0 ? callValue(m, onResult, callOf(node, [result])) : result;
    if (onError.things.length === 0) {
      if (error !== NOTHING) raise(m, error, failure);
      return succeed();
    }
    const condition = active(union(failure, receiver.taint));
    const reason = join(error, errorOf(m, call)).tainted(condition);
    const results: Value[] = [];
    m.store.choose({ condition }, [
      () => results.push(succeed()) > 0,
      () => results.push(callValue(m, onError, callOf(node, [reason]))) > 0,
    ]);
    return joinAll(results).tainted(condition);
  });
}

function atLast(m: Machine, call: Call): Value {
  const { node, receiver } = call;
  return asAsync(m, node, () => {
    const { value, error, failure } = outcomeOf(m, receiver);
    awaited(m, callValue(m, argumentAt(call, 0), callOf(node, [])), node);
    if (error !== NOTHING) raise(m, error, failure);
    return value;
  });
}

function promisify(m: Machine, { node, args: [fn = UNKNOWN] }: Call): Value {
  return m.native(node, (_, call) => {
    if (fn.things.some(({ name }) => name === 'setTimeout')) {
      return callValue(m, m.external('timers.promises.setTimeout').value, call);
    }
    const deferred = makeDeferred(m, call.node);
    const callback = m.native(node, (__, answer) => {
      const error = join(argumentAt(answer, 0), NULL);
      deferred.resolve(argumentAt(answer, 1).tainted(error.taint), answer.node);
      return UNDEFINED;
    });
    callValue(m, fn, { ...call, args: [...call.args, callback] });
    return deferred.value;
  });
}

export const PROMISE_METHODS: Models = {
  then: (m, call) => chain(m, call, argumentAt(call, 0), argumentAt(call, 1)),
  catch: (m, call) => chain(m, call, UNDEFINED, argumentAt(call, 0)),
  finally: atLast,
};

export const PROMISE_MODELS: Models = {
  Promise: construct,
  'Promise.withResolvers': withResolvers,
  'Promise.resolve': (m, call) => resolvedWith(m, argumentAt(call, 0), call.node),
  'Promise.reject': (m, call) =>
    asAsync(m, call.node, () => (raise(m, argumentAt(call, 0), CLEAN), NOTHING)),
  'Promise.all': gather((m, promised, { node }) => awaited(m, promised, node)),
  'Promise.allSettled': gather(describeOutcome),
  ...named('Promise.race Promise.any', race),
  'util.promisify': promisify,
};
