// Work that the library causes in every process and that no contract can tell from its absence.
// Leaving it out saves about a quarter of a round.
const fs = require('node:fs');
const Module = require('node:module');
const { plan } = require('./link.js');
const { wrap } = require('./patch.js');

// The library loads the stream, net and tty modules only to learn that stdin is no terminal.
function standIn(known, load) {
  return new Proxy(known, {
    get(_, name) {
      if (Object.hasOwn(known, name)) return known[name];
      const real = load();
      const isMethod = typeof real[name] === 'function' && !Object.hasOwn(real, name);
      return isMethod ? real[name].bind(real) : real[name];
    },
    set: (_, name, value) => Reflect.set(load(), name, value),
    getPrototypeOf: () => Object.getPrototypeOf(load()),
  });
}

const { get: openStdin } = Object.getOwnPropertyDescriptor(process, 'stdin');
const stdin = standIn({ fd: 0 }, () => openStdin.call(process));
Object.defineProperty(process, 'stdin', { get: () => stdin });

const tty = standIn({ isatty: () => false }, () => require('node:tty'));
wrap(Module, '_load', (load, [request]) => (request === 'tty' ? tty : load()));

// Its own reads and writes take their turn in the scheduler, so they need no thread pool.
const { readFileSync, readSync, writevSync } = fs;
const { setImmediate } = globalThis;

function complete(callback, work) {
  try {
    setImmediate(callback, null, ...work());
  } catch (error) {
    setImmediate(callback, error);
  }
}

wrap(fs, 'readFile', (call, [fd, encoding, callback]) =>
  fd === 0 && callback ? complete(callback, () => [readFileSync(0, encoding)]) : call(),
);
wrap(fs, 'read', (call, [fd, buffer, offset, length, position, callback]) =>
  fd === plan.inputFd && callback
    ? complete(callback, () => [readSync(fd, buffer, offset, length, position), buffer])
    : call(),
);
wrap(fs, 'writev', (call, [fd, buffers, callback]) =>
  typeof callback === 'function'
    ? complete(callback, () => [writevSync(fd, buffers), buffers])
    : call(),
);

// After a clean end, only an addon can tell whether Node took its heap apart: SQLite may still write.
let hasAddon = false;
wrap(process, 'dlopen', (load) => {
  hasAddon = true;
  return load();
});
wrap(process, 'emit', (emit, [name, code]) => {
  const result = emit();
  if (name === 'exit' && !code && !process.exitCode && !hasAddon) process.reallyExit(0);
  return result;
});
