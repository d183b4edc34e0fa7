// Runs a project's invariants, in a process of their own. It answers each message, in order.
const { posix } = require('node:path');
const { types } = require('node:util');

/** Files and ledgers by their ids. Each is sent once. */
const texts = new Map();
/** The ids of the history's ledgers. */
const past = [];
let invariants = [];

const describe = (error) => (error instanceof Error ? error.message : String(error));

async function load(url) {
  invariants = Object.entries(await import(url)).filter(
    ([name, value]) => name !== 'default' && typeof value === 'function',
  );
  if (invariants.length === 0) return { error: 'it exports no function by name' };
  const [name] = invariants.find(([, invariant]) => types.isAsyncFunction(invariant)) ?? [];
  return name ? { error: `${name} is async` } : { names: invariants.map(([each]) => each) };
}

/** A ledger is parsed when it is first looked at, since most invariants look at the last few. */
function openHistory() {
  const opened = new Map();
  const open = (ids, key) => {
    const id = ids[key];
    if (typeof id !== 'number' || key === 'length') return id;
    if (!opened.has(id)) opened.set(id, JSON.parse(texts.get(id)));
    return opened.get(id);
  };
  return new Proxy(past.slice(), { get: open });
}

// It is the one way to copy an array that refuses a proxy.
const clone = structuredClone;
globalThis.structuredClone = (value) => clone(types.isProxy(value) ? [...value] : value);

/** Each invariant gets a history of its own, so one that sorts it misleads no other. */
function argumentFor(files, former, views) {
  let history;
  let services;
  return {
    read: (path) => texts.get(files.get(posix.normalize(path))),
    readBefore(path) {
      const name = posix.normalize(path);
      return texts.get((former.has(name) ? former : files).get(name));
    },
    get history() {
      return (history ??= openHistory());
    },
    get services() {
      return (services ??= Object.fromEntries(
        views.map(([name, id]) => [name, JSON.parse(texts.get(id))]),
      ));
    },
  };
}

function check({ forget, added, files, changed, shared, ledgers, services }) {
  if (forget) texts.clear();
  for (const [id, text] of added) texts.set(id, text);
  past.splice(shared);
  for (const id of ledgers) past.push(id);
  const [byName, former] = [new Map(files), new Map(changed)];
  for (const [invariant, holds] of invariants) {
    try {
      const result = holds(argumentFor(byName, former, services));
      if (result === false) return { violation: { invariant, message: 'It returned false.' } };
      if (types.isPromise(result)) return { error: `${invariant} returned a promise` };
    } catch (error) {
      return { violation: { invariant, message: describe(error) } };
    }
  }
  return {};
}

process.on('message', (message) => {
  if (!message.url) return process.send(check(message));
  return load(message.url)
    .catch((error) => ({ error: `it could not be loaded: ${describe(error)}` }))
    .then((answer) => process.send(answer));
});
