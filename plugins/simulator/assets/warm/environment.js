// The globals and built-in modules that a contract gets. Those that only compute are Node's own,
// a few are modelled, and all others are stand-ins.
const { isBuiltin } = require('node:module');
const { runInNewContext } = require('node:vm');
const { prepare } = require('../node/builtins.js');
const { giveWay } = require('./active.js');
const { fs, promises } = require('./fs.js');
const { clearImmediate, nextTurn, setImmediate } = require('./immediates.js');
const { fetch, networkModule } = require('./network.js');
const { console, process } = require('./process.js');
const { ignore, watch } = require('./realm.js');
const { partly, pick, standIn } = require('./stand-in.js');
const { modelInstantiate } = require('./webassembly.js');

const words = (text) => text.split(' ');
const PURE_MODULES = words(
  'assert assert/strict constants events os path path/posix path/win32 punycode querystring ' +
    'stream stream/promises string_decoder url util util/types crypto',
);
/** Loaded, and watched, only once a contract reads them. */
const LAZY_GLOBALS = words(
  'AbortController AbortSignal DOMException Event EventTarget Intl TextDecoder TextEncoder URL ' +
    'URLSearchParams WebAssembly crypto performance',
);
const PLAIN_GLOBALS = words(
  'Buffer atob btoa clearInterval clearTimeout global queueMicrotask setInterval setTimeout ' +
    'structuredClone fetch process setImmediate clearImmediate',
);
/** They wait, or depend on the garbage collector. */
const IMPURE_LANGUAGE = words('Atomics FinalizationRegistry WeakRef Temporal');
/** With a callback, these work in the thread pool. */
const POOLED_CRYPTO = words(
  'checkPrime decapsulate diffieHellman encapsulate generateKey generateKeyPair generatePrime hash ' +
    'hkdf pbkdf2 scrypt argon2 sign verify',
);

const NODE_GLOBALS = Object.getOwnPropertyNames(globalThis);
const real = (name) => require(`node:${name}`);
const some = (name, keys) => partly(name, real(name), pick(real(name), keys));
const keysOf = (name, pattern) => Object.keys(real(name)).filter((key) => pattern.test(key));

const MODELS = {
  fs: () => fs,
  'fs/promises': () => promises,
  process: () => process,
  console: () => console,
  tty: () => partly('tty', real('tty'), { isatty: () => false }),
  timers: () => ({ setImmediate, clearImmediate, promises: builtin('timers/promises') }),
  'timers/promises': () => ({ setImmediate: nextTurn, scheduler: { yield: nextTurn } }),
  buffer: () => some('buffer', keysOf('buffer', /^(?!Blob|File|resolveObjectURL)/)),
  zlib: () => some('zlib', keysOf('zlib', /Sync$|^(?:constants|codes|crc32)$/)),
  perf_hooks: () => some('perf_hooks', ['performance']),
  v8: () => some('v8', ['serialize', 'deserialize']),
  module: () =>
    partly('module', real('module'), {
      ...pick(real('module'), ['builtinModules', 'isBuiltin']),
      createRequire: (file) => require('./commonjs.js').createRequire(file),
    }),
};
const models = new Map();
const exposed = new Map();

/** The module that the shared code patches. */
function builtin(name) {
  if (!Object.hasOwn(MODELS, name)) return real(name);
  if (!models.has(name)) models.set(name, MODELS[name]());
  return models.get(name);
}

/** Makes calls give way, or only those that pass `test`. */
function refuse(label, owner, names, test = () => true) {
  for (const name of names.filter((each) => typeof owner[each] === 'function')) {
    const original = owner[name];
    const call = (...args) =>
      test(args) ? giveWay(`it uses ${label}.${name}`) : original.apply(owner, args);
    owner[name] = Object.defineProperty(call, 'name', { value: name });
  }
}

const methodsOf = (object) => Object.keys(Object.getPrototypeOf(object));

/** The few impure parts of modules that are otherwise Node's own. */
const LIMITS = {
  crypto(crypto) {
    refuse('crypto', crypto, POOLED_CRYPTO, (args) => typeof args.at(-1) === 'function');
    refuse('crypto', crypto, words('secureHeapUsed setEngine setFips'));
    refuse('crypto.subtle', crypto.subtle, methodsOf(crypto.subtle));
    watch(crypto.webcrypto);
    watch(crypto.subtle);
  },
  perf_hooks({ performance }) {
    refuse(
      'performance',
      performance,
      methodsOf(performance).filter((name) => name !== 'now'),
    );
  },
  stream: (stream) => refuse('stream', stream, ['setDefaultHighWaterMark']),
  util: (util) => watch(util.inspect.defaultOptions),
  os: (os) => refuse('os', os, words('getPriority setPriority')),
};

function expose(name) {
  prepare(name);
  const network = networkModule(name);
  if (network) return watch(network);
  if (!Object.hasOwn(MODELS, name) && !PURE_MODULES.includes(name))
    return standIn(name, real(name));
  const module = builtin(name);
  LIMITS[name]?.(module);
  return watch(module);
}

/** What `require` gives for a built-in module, or undefined for any other name. */
function loadBuiltin(request) {
  if (!exposed.has(request)) {
    if (!isBuiltin(request)) return undefined;
    const name = request.replace(/^node:/, '');
    try {
      exposed.set(request, isBuiltin(name) && name !== request ? loadBuiltin(name) : expose(name));
    } catch {
      giveWay(`it loads ${request}`);
    }
  }
  return exposed.get(request);
}

const BEFORE_USE = {
  crypto: () => loadBuiltin('crypto'),
  performance: () => loadBuiltin('perf_hooks'),
  WebAssembly(wasm) {
    refuse('WebAssembly', wasm, words('compile compileStreaming instantiateStreaming'));
    modelInstantiate(wasm);
  },
};

/** Puts off `load`, which gets the global's own value, until a contract reads it. */
function deferGlobal(name, load) {
  const original = Object.getOwnPropertyDescriptor(globalThis, name);
  if (!original) return;
  let value;
  const deferred = {
    configurable: true,
    enumerable: original.enumerable,
    get() {
      if (value) return value;
      Object.defineProperty(globalThis, name, original);
      try {
        return (value = load(globalThis[name]));
      } finally {
        Object.defineProperty(globalThis, name, deferred);
      }
    },
    set(given) {
      Object.defineProperty(globalThis, name, { configurable: true, writable: true, value: given });
    },
  };
  Object.defineProperty(globalThis, name, deferred);
}

/** Before the shared code patches them. */
function installModels() {
  const plain = { configurable: true, writable: true };
  for (const [name, value] of Object.entries({
    process,
    console,
    Buffer,
    setImmediate,
    clearImmediate,
  })) {
    Object.defineProperty(globalThis, name, { ...plain, value });
  }
}

/** After the shared code has patched them: this is how every run finds the realm. */
function sealGlobals() {
  globalThis.fetch = fetch;
  const language = runInNewContext('Object.getOwnPropertyNames(globalThis)');
  for (const name of NODE_GLOBALS) {
    const isPure =
      (language.includes(name) || PLAIN_GLOBALS.includes(name)) && !IMPURE_LANGUAGE.includes(name);
    if (LAZY_GLOBALS.includes(name)) {
      deferGlobal(name, (value) => (BEFORE_USE[name]?.(value), watch(value)));
    } else if (!isPure) {
      deferGlobal(name, (value) => standIn(name, value));
    } else {
      // Node turns some into plain values when they are first read.
      void globalThis[name];
    }
  }
  // Its counters, timers and indentation change only the log.
  for (const key of Reflect.ownKeys(console))
    if (typeof console[key] === 'object') ignore(Object(console[key]));
  void fs.promises;
  const hidden = [async () => {}, function* () {}, async function* () {}];
  const iterators = [[], '', new Map(), new Set()].map((each) => each[Symbol.iterator]());
  for (const root of [...hidden, ...iterators, ''.matchAll(/./g)])
    watch(Object.getPrototypeOf(root));
  watch(globalThis);
}

module.exports = { builtin, loadBuiltin, installModels, sealGlobals };
