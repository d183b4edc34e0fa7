// Whatever is not modelled is a stand-in: a contract may hold it, but using it ends the warm run.
const { giveWay } = require('./active.js');
const { ignore } = require('./realm.js');

const isFixed = (descriptor) => descriptor?.configurable === false && descriptor.writable === false;

function standIn(name, real) {
  if (Object(real) !== real) return real;
  const use = () => giveWay(`it uses ${name}`);
  const members = new Map();
  const get = (target, key) => {
    const value = target[key];
    const isPlain = typeof target === 'function' && key in Function.prototype;
    if (isPlain || isFixed(Reflect.getOwnPropertyDescriptor(target, key))) return value;
    if (!members.has(key)) members.set(key, standIn(`${name}.${String(key)}`, value));
    return members.get(key);
  };
  const proxy = new Proxy(real, {
    ...{ apply: use, construct: use, defineProperty: use, deleteProperty: use },
    ...{ setPrototypeOf: use, preventExtensions: use, get },
    set: (target, key, value, self) => (self === proxy ? use() : Reflect.set({}, key, value, self)),
    getOwnPropertyDescriptor(target, key) {
      const descriptor = Reflect.getOwnPropertyDescriptor(target, key);
      if (!descriptor?.configurable) return descriptor;
      const { enumerable } = descriptor;
      return { value: get(target, key), enumerable, configurable: true, writable: true };
    },
  });
  return ignore(proxy);
}

/** An object with the members of `model`, and a stand-in for each other member of `real`. */
function partly(name, real, model) {
  const whole = {};
  for (const key of Object.keys(real).filter((each) => !(each in model))) {
    let member;
    Object.defineProperty(whole, key, {
      configurable: true,
      enumerable: true,
      get: () => (member ??= standIn(`${name}.${key}`, real[key])),
      set(value) {
        const attributes = { configurable: true, enumerable: true, writable: true };
        Object.defineProperty(this, key, { ...attributes, value });
      },
    });
  }
  return Object.defineProperties(whole, Object.getOwnPropertyDescriptors(model));
}

const pick = (owner, names) =>
  Object.fromEntries(names.filter((name) => name in owner).map((name) => [name, owner[name]]));

module.exports = { standIn, partly, pick };
