// Runs a project's invariants, in a process of their own. It answers each message, in order.
const { posix } = require('node:path');
const { types } = require('node:util');

/** Files and ledgers by their ids. Each is sent once. */
const texts = new Map();
/** The ids of the history's ledgers. */
const past = [];
let invariants = [];
/** What an exported state lacks, and by name the invariants that have looked for it. */
let gaps;
const doubts = new Map();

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
function openHistory(looks) {
  const opened = new Map();
  const open = (ids, key) => {
    const id = ids[key];
    if (key === 'length') looks.hasCounted = true;
    if (typeof id !== 'number' || key === 'length') return id;
    looks[key === '0' ? 'hasReadFirst' : 'hasReadLater'] = true;
    if (!opened.has(id)) opened.set(id, JSON.parse(texts.get(id)));
    return opened.get(id);
  };
  return new Proxy(past.slice(), { get: open });
}

// It is the one way to copy an array that refuses a proxy.
const clone = structuredClone;
globalThis.structuredClone = (value) => clone(types.isProxy(value) ? [...value] : value);

/** One that began afresh knows nothing of the exported state, so it is not shown. */
function openServices(views, looks) {
  const services = {};
  for (const [name, id] of views) {
    const get = () => void (looks.service = name);
    if (gaps?.services.includes(name)) Object.defineProperty(services, name, { get });
    else services[name] = JSON.parse(texts.get(id));
  }
  return services;
}

function gapIn({ service, hasReadFirst, hasReadLater, hasCounted }) {
  if (service) return `services.${service}`;
  // The length alone is a count of ledgers. With an item, it is the way to the last few.
  const wantsPast = hasReadFirst || (hasCounted && !hasReadLater);
  return gaps?.history && wantsPast ? 'earlier history' : undefined;
}

/** Each invariant gets a history of its own, so one that sorts it misleads no other. */
function argumentFor(files, former, views, looks) {
  let history;
  let services;
  return {
    read: (path) => texts.get(files.get(posix.normalize(path))),
    readBefore(path) {
      const name = posix.normalize(path);
      return texts.get((former.has(name) ? former : files).get(name));
    },
    get history() {
      return (history ??= openHistory(looks));
    },
    get services() {
      return (services ??= openServices(views, looks));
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
    const looks = {};
    let message;
    try {
      const result = holds(argumentFor(byName, former, services, looks));
      if (result === false) message = 'It returned false.';
      if (types.isPromise(result)) return { error: `${invariant} returned a promise` };
    } catch (error) {
      message = describe(error);
    }
    const lacks = gapIn(looks);
    if (!lacks && message !== undefined) return { violation: { invariant, message } };
    if (lacks && doubts.get(invariant)?.message === undefined)
      doubts.set(invariant, { invariant, lacks, message });
  }
  return {};
}

process.on('message', (message) => {
  if (!message.url) return process.send({ ...check(message), doubts: [...doubts.values()] });
  ({ gaps } = message);
  return load(message.url)
    .catch((error) => ({ error: `it could not be loaded: ${describe(error)}` }))
    .then((answer) => process.send(answer));
});
