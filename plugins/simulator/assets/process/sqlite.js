// Outside `serialize`, the sqlite3 package runs overlapping statements in any order. Here each waits
// for its node's latency and then runs alone, so that the race shows by design.
const { delay } = require('../node/latency.js');
const { tell } = require('./link.js');
const { wrap } = require('../node/patch.js');
const { cancel, loop } = require('../node/scheduler.js');

const STATEMENTS = ['run', 'get', 'all', 'each', 'map'];
/** These wait for the statements before them. */
const BARRIERS = ['prepare', 'exec', 'close', 'wait', 'backup', 'loadExtension'];

const states = new WeakMap();

function stateOf(database) {
  if (!states.has(database)) states.set(database, { isSerial: false, held: new Map() });
  return states.get(database);
}

/** The driver copies parameters at the call, so the contract may reuse them afterwards. */
function snapshot(value) {
  if (Array.isArray(value)) return value.map(snapshot);
  if (Buffer.isBuffer(value)) return Buffer.from(value);
  return value?.constructor === Object ? { ...value } : value;
}

/** Starts the statements that are held back, in the order in which they were due. */
function release(database) {
  const { held } = stateOf(database);
  for (const event of held.size > 0 ? loop().queue.filter((each) => held.has(each)) : []) {
    cancel(event);
    held.get(event)();
  }
}

/** As `wrap`, also for a method that the package's JavaScript has yet to add. */
function wrapOnceDefined(owner, name, around) {
  if (name in owner) return wrap(owner, name, around);
  return Object.defineProperty(owner, name, {
    configurable: true,
    set(value) {
      Object.defineProperty(owner, name, { value, writable: true, enumerable: true });
      wrap(owner, name, around);
    },
  });
}

function patch(prototype) {
  const { serialize } = prototype;

  function hold(call, args, database) {
    const { isSerial, held } = stateOf(database);
    if (isSerial || typeof args[0] !== 'string') return call();
    const given = args.map(snapshot);
    let event = undefined;
    const start = () => {
      held.delete(event);
      serialize.call(database, () => call(given));
    };
    event = delay((finish) => {
      finish();
      start();
    });
    if (event) held.set(event, start);
    return database;
  }

  const setMode = (isSerial) => (call, args, database) => {
    const state = stateOf(database);
    const before = state.isSerial;
    release(database);
    state.isSerial = isSerial;
    try {
      return call();
    } finally {
      if (typeof args[0] === 'function') state.isSerial = before;
    }
  };

  wrap(prototype, 'serialize', setMode(true));
  wrap(prototype, 'parallelize', setMode(false));
  for (const name of STATEMENTS) wrapOnceDefined(prototype, name, hold);
  for (const name of BARRIERS) {
    wrapOnceDefined(prototype, name, (call, _, database) => {
      release(database);
      return call();
    });
  }
}

wrap(process, 'dlopen', (load, [addon, file]) => {
  if (!/sqlite/i.test(file)) return load();
  tell({ type: 'sqlite' });
  load();
  const prototype = addon.exports?.Database?.prototype;
  return prototype?.parallelize ? patch(prototype) : undefined;
});
