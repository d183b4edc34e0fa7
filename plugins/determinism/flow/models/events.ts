import { namesOfKey } from '../domain/constants.js';
import { CLEAN } from '../domain/taint.js';
import { joinAll, NOTHING, UNKNOWN, type Value } from '../domain/value.js';
import { callValue } from '../language/calls.js';
import type { Machine } from '../machine.js';
import { makeDeferred } from '../timing/promises.js';
import { argumentAt, callOf, named, type Call, type Models } from './model.js';

// Kept in a field that no source can name. The bare prefix holds listeners of unknown events.
const LISTENERS = '#(listeners) ';

function listen(m: Machine, call: Call): Value {
  for (const emitter of call.receiver.things) {
    for (const event of namesOfKey(argumentAt(call, 0)) ?? ['']) {
      const key = LISTENERS + event;
      m.store.add(emitter.fields?.get(key) ?? emitter.define(key, NOTHING), argumentAt(call, 1));
    }
    m.store.add(emitter.keys, argumentAt(call, 1).withTaint(CLEAN));
  }
  return call.receiver;
}

function emit(m: Machine, call: Call): Value {
  const event = argumentAt(call, 0);
  const wanted = namesOfKey(event)?.map((name) => LISTENERS + name);
  const listeners = call.receiver.things.flatMap((emitter) => {
    // Read, so that a handler which emits is run again for a listener that is added later.
    m.store.read(emitter.keys);
    return [...(emitter.fields ?? [])]
      .filter(([key]) => key === LISTENERS || (wanted?.includes(key) ?? key.startsWith(LISTENERS)))
      .map(([, cell]) => m.store.read(cell));
  });
  const listener = joinAll(listeners);
  if (listener.things.length > 0) {
    callValue(m, listener.tainted(event.taint), { ...call, args: call.args.slice(1) });
  }
  return UNKNOWN;
}

/** `await once(emitter, 'event')`. */
function nextEvent(m: Machine, call: Call): Value {
  const { node } = call;
  const emitter = argumentAt(call, 0);
  const deferred = makeDeferred(m, node);
  const listener = m.native(node, (_, { args }) => {
    deferred.resolve(m.tuple(node, args), node);
    return UNKNOWN;
  });
  listen(m, callOf(node, [argumentAt(call, 1), listener], emitter));
  return deferred.value.tainted(emitter.taint);
}

const EMITTER = 'events.EventEmitter().';

export const EVENT_MODELS: Models = {
  ...named(
    'events events.EventEmitter',
    (m, { node }) => m.instance(EMITTER.slice(0, -1), node).value,
  ),
  ...named('on once addListener prependListener', listen, EMITTER),
  ...named(
    'off removeListener removeAllListeners setMaxListeners',
    (_, call) => call.receiver,
    EMITTER,
  ),
  [`${EMITTER}emit`]: emit,
  'events.once': nextEvent,
};
