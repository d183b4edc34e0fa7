// Notes what a contract compares, looks up and reads, for a search to learn its inputs from.
// coverage/watches.ts makes the calls. Each gives its last argument back, and none may throw.

const MAX_CALLS_AT_A_SITE = 2000;
const MAX_EVENTS_AT_A_SITE = 10;
/** A list of routes is compared one by one, at one site. */
const MAX_TEXTS_AT_A_SITE = 48;
const MAX_KEYS = 100;
const MAX_TEXT = 2000;
const MAX_UNPACKED = 4;
const { getOwnPropertyNames, getPrototypeOf } = Object;
const { stringify } = JSON;

const isObject = (value) => Object(value) === value;
const isKey = (value) => typeof value === 'string' || typeof value === 'number';

/** A value as JSON can carry it. What no input could equal is null. */
function plain(value) {
  if (typeof value === 'string') return value.length <= MAX_TEXT ? value : null;
  if (typeof value === 'boolean') return value;
  const number = typeof value === 'bigint' || value instanceof Date ? Number(value) : value;
  return Number.isFinite(number) ? number : null;
}

/** What a key could have been, with the methods of a class. */
function keysOf(owner) {
  if (Array.isArray(owner)) return [...owner.keys()];
  const keys = [];
  for (let each = owner; each && each !== Object.prototype; each = getPrototypeOf(each)) {
    if (each !== Function.prototype) keys.push(getOwnPropertyNames(each));
  }
  return keys.flat().filter((key) => key !== 'constructor');
}

const ORDERS = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

class Watcher {
  /** Each is [type, site, whether it held, a, b], in the order in which they last came up. */
  events = new Map();
  #held = [];
  #calls = [];
  #ids = [];
  #texts;
  #inputs = new Set();
  /** Once a text was taken apart, a value that is undefined may be a word that it lacked. */
  #hasSplit = false;
  #isEchoing = false;

  /** `texts` are the JSON texts in this run's inputs. Without them, nothing is watched. */
  constructor(texts) {
    this.#texts = texts;
  }

  hold(site, value) {
    this.#held[site] = value;
    return value;
  }

  equal(site, heldAt, value) {
    if (!this.#isDue(site)) return value;
    const [a, b] = [plain(this.#held[heldAt]), plain(value)];
    if (a !== null && b !== null) this.#note('equal', site, a === b, a, b);
    return value;
  }

  order(site, operator, value) {
    if (!this.#isDue(site)) return value;
    const [a, b] = [plain(this.#held[site]), plain(value)];
    if (a !== null && b !== null) this.#note(operator, site, ORDERS[operator](a, b), a, b);
    return value;
  }

  /** Every nth of something is a limit too. */
  remainder(site, divisor) {
    const [a, b] = [plain(this.#held[site]), plain(divisor)];
    if (Number.isInteger(a) && b > 1 && this.#isDue(site))
      this.#note('equal', site, a % b === 0, a % b || b, b);
    return divisor;
  }

  key(site, key) {
    this.#property(site, this.#held[site], key);
    return key;
  }

  within(site, owner) {
    this.#property(site, owner, this.#held[site]);
    return owner;
  }

  get(site, name, owner) {
    if (owner == null || !this.#isDue(site) || name in Object(owner)) return owner;
    if (!isObject(owner)) this.#note('miss', site, false, plain(owner), name);
    else if (getPrototypeOf(owner) === Object.prototype) this.miss(site, name);
    return owner;
  }

  miss(site, name) {
    if (this.#texts) this.#note('miss', site, false, null, name);
  }

  touch(site, value) {
    if (!this.#isDue(site)) return value;
    if (plain(value) !== null) this.#note('touch', site, true, plain(value));
    else if (value === undefined && this.#hasSplit) this.#note('absent', site, false, null);
    return value;
  }

  /** What a validating package throws tells what it wanted. */
  caught(site, error) {
    if (error instanceof Error && this.#isDue(site))
      this.#note('caught', site, true, String(error.message).slice(0, MAX_TEXT));
  }

  decode(site, encoding, text) {
    if (this.#isDue(site)) this.#note('decode', site, false, plain(text), encoding);
    return text;
  }

  ask(site, method, value) {
    const owner = this.#held[site];
    if (owner == null || !this.#isDue(site)) return value;
    if (owner instanceof RegExp) this.#match(site, value, owner);
    else if (typeof owner === 'string') this.#askText(site, method, owner, value);
    else if (!isKey(value)) return value;
    else if (owner instanceof Map || owner instanceof Set)
      this.#lookUp(
        site,
        owner.has(value),
        value,
        () => [...owner.keys()],
        owner instanceof Map && Map.prototype.get.call(owner, value),
      );
    else if (Array.isArray(owner)) this.#lookUp(site, owner.includes(value), value, () => owner);
    else if (owner[Symbol.toStringTag] === 'URLSearchParams') {
      if (!owner.has(value)) this.miss(site, value);
    } else if (method === 'hasOwnProperty') this.#property(site, owner, value);
    else if (typeof owner.eventNames === 'function') {
      const names = owner.eventNames();
      this.#lookUp(site, names.includes(value), value, () => names);
    }
    return value;
  }

  /** Stands around JSON.parse. A text that is no JSON may be a field that should have been. */
  parse(given, parse) {
    const isShort =
      (typeof given === 'string' || Buffer.isBuffer(given)) && given.length <= MAX_TEXT;
    if (!isShort) return parse();
    const text = String(given).trim();
    try {
      return this.#watchInput(parse(), this.#texts.indexOf(text));
    } catch (error) {
      this.#note('decode', 0, false, text, 'json');
      throw error;
    }
  }

  /** Stands around JSON.stringify. A reply that repeats a part of the input asks nothing of it. */
  echo(stringify) {
    this.#isEchoing = true;
    try {
      return stringify();
    } finally {
      this.#isEchoing = false;
    }
  }

  deserialized(value) {
    if (!this.#texts || !isObject(value)) return value;
    try {
      return this.#watchInput(value, this.#texts.indexOf(stringify(value)));
    } catch {
      return value;
    }
  }

  /** Through a proxy, the reads of a validating package are seen too. */
  #watchInput(value, text, path = []) {
    if (text < 0 || !isObject(value)) return value;
    for (const key of Object.keys(value))
      value[key] = this.#watchInput(value[key], text, [...path, key]);
    const trap = (operation) => (target, asked) => {
      // Spreading or destructuring a list asks for no index, and may want more than it has.
      const isUnpacked = asked === Symbol.iterator && target.length < MAX_UNPACKED;
      const key = isUnpacked ? String(target.length) : asked;
      const isOwn = Object.hasOwn(target, key);
      const isAsked =
        !this.#isEchoing && typeof key === 'string' && key !== 'then' && key !== 'toJSON';
      if (isAsked && (isOwn ? key !== 'length' || !Array.isArray(target) : !(key in target))) {
        const id = `${text} ${path} ${key}`;
        this.events.delete(id);
        this.events.set(id, ['read', text, isOwn, key, path]);
      }
      return operation(target, asked);
    };
    const { get, has, getOwnPropertyDescriptor } = Reflect;
    const proxy = new Proxy(value, {
      get: trap(get),
      has: trap(has),
      getOwnPropertyDescriptor: trap(getOwnPropertyDescriptor),
      ownKeys: (target) => {
        if (!this.#isEchoing) this.events.set(`${text} ${path}`, ['copy', text, true, null, path]);
        return Reflect.ownKeys(target);
      },
    });
    this.#inputs.add(proxy);
    return proxy;
  }

  #askText(site, method, text, part) {
    this.#hasSplit ||= method === 'split';
    if (part instanceof RegExp && method !== 'split') return this.#match(site, text, part);
    if (part instanceof RegExp) {
      const separator = [' ', ',', ':', '|', ';', '/'].find((each) => each.search(part) >= 0);
      return separator && this.#note('split', site, false, plain(text), separator);
    }
    if (typeof part !== 'string' || part === '') return undefined;
    const holds = method.endsWith('With') ? text[method](part) : text.includes(part);
    const type = method === 'indexOf' ? 'includes' : method;
    return this.#note(type, site, holds, plain(text), part);
  }

  #match(site, text, pattern) {
    if (text === undefined && this.#hasSplit)
      this.#note('absent', site, false, null, pattern.source);
    if (!isKey(text)) return;
    this.#note('match', site, String(text).search(pattern) >= 0, plain(text), pattern.source);
  }

  #property(site, owner, key) {
    if (!isObject(owner) || !isKey(key) || ArrayBuffer.isView(owner) || !this.#isDue(site)) return;
    // Its proxy tells what is asked of an input.
    if (this.#inputs.has(owner)) return;
    const holds = key in owner;
    // A loop over a list says nothing, but a list of handlers does.
    const found = holds && Object.getOwnPropertyDescriptor(owner, key)?.value;
    if (holds && Array.isArray(owner) && typeof found !== 'function') return;
    this.#lookUp(site, holds, key, () => keysOf(owner), found);
  }

  #lookUp(site, holds, key, listKeys, found) {
    if (holds) return this.#note('key', site, true, plain(key), typeof found === 'function');
    if (this.#ids[site * 2]?.length >= MAX_EVENTS_AT_A_SITE) return undefined;
    const keys = listKeys().slice(-MAX_KEYS).map(plain).filter(isKey);
    return this.#note('key', site, false, plain(key), keys);
  }

  #isDue(site) {
    if (!this.#texts) return false;
    this.#calls[site] = (this.#calls[site] ?? 0) + 1;
    return this.#calls[site] <= MAX_CALLS_AT_A_SITE;
  }

  /** A site keeps its first few events of each outcome, and its last. */
  #note(type, site, holds, a, b = null) {
    const id = `${type} ${site} ${a} ${Array.isArray(b) ? '' : b}`;
    const ids = (this.#ids[site * 2 + Number(holds)] ??= []);
    if (!this.events.delete(id)) {
      const max = typeof b === 'string' ? MAX_TEXTS_AT_A_SITE : MAX_EVENTS_AT_A_SITE;
      if (ids.length >= max) this.events.delete(ids.pop());
      ids.push(id);
    }
    this.events.set(id, [type, site, holds, a, b]);
  }
}

module.exports = { Watcher };
