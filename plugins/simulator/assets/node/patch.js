const originals = new WeakMap();

function intercept(original, handler) {
  const proxy = new Proxy(original, handler);
  originals.set(proxy, unwrap(original));
  return proxy;
}

/** The function that holds a wrapped one's properties. */
const unwrap = (value) => originals.get(value) ?? value;

/**
 * Puts `around(call, args, self)` in the place of a method; `call()` runs the original, with other
 * arguments if given. A proxy keeps the original's name, properties and promisify hooks.
 */
function wrap(owner, name, around) {
  if (typeof owner[name] !== 'function') return;
  owner[name] = intercept(owner[name], {
    apply: (original, self, args) =>
      around((given = args) => Reflect.apply(original, self, given), args, self),
  });
}

/** As `wrap`, for a class. The third argument tells whether it was called with `new`. */
function wrapClass(owner, name, around) {
  const original = owner[name];
  if (typeof original !== 'function') return;
  owner[name] = intercept(original, {
    apply: (_, self, args) => around((given = args) => original(...given), args, false),
    construct: (_, args, target) =>
      around((given = args) => Reflect.construct(original, given, target), args, true),
  });
  original.prototype.constructor = owner[name];
}

/** Makes a plain property call `get` until something is assigned to it. */
function defineGetter(owner, name, get) {
  const attributes = { configurable: true, enumerable: true };
  const set = (value) =>
    Object.defineProperty(owner, name, { ...attributes, writable: true, value });
  Object.defineProperty(owner, name, { ...attributes, get, set });
}

/** Runs `prepare` when a property that Node loads lazily is first read. */
function beforeFirstRead(owner, name, prepare) {
  const descriptor = Object.getOwnPropertyDescriptor(owner, name);
  if (!descriptor) return;
  Object.defineProperty(owner, name, {
    configurable: true,
    get() {
      Object.defineProperty(owner, name, descriptor);
      prepare();
      return owner[name];
    },
    set(value) {
      Object.defineProperty(owner, name, { configurable: true, writable: true, value });
    },
  });
}

module.exports = { wrap, wrapClass, unwrap, defineGetter, beforeFirstRead };
