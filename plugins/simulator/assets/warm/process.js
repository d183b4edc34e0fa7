// `process` and `console`, with listeners, an exit code and a log for each run.
const { Console } = require('node:console');
const { EventEmitter } = require('node:events');
const { Duplex } = require('node:stream');
const { inspect } = require('node:util');
const { current, perRun } = require('../node/run.js');
const { OVER, active, finish, giveWay, liveRun } = require('./active.js');
const { put, toBytes } = require('./descriptors.js');
const { partly, pick, standIn } = require('./stand-in.js');

const real = process;
const CONSTANT = [
  'arch',
  'platform',
  'version',
  'versions',
  'release',
  'execPath',
  'argv0',
  'title',
];
/** host.js and clock.js put their own in the place of these. */
const REPLACED = ['memoryUsage', 'resourceUsage', 'cpuUsage', 'uptime', 'hrtime', 'pid', 'ppid'];
const EMITTER_METHODS = Object.keys(EventEmitter.prototype).filter(
  (name) => typeof EventEmitter.prototype[name] === 'function',
);

/** Holds the simulator's own listeners, which every run starts with. */
const template = new EventEmitter();
const stateOf = perRun(() => {
  const emitter = new EventEmitter();
  for (const name of template.eventNames()) {
    for (const listener of template.listeners(name)) emitter.on(name, listener);
  }
  const { file, args } = current.plan.entry;
  return {
    emitter,
    argv: [real.execPath, file, ...args],
    env: undefined,
    exitCode: undefined,
    isExiting: false,
  };
});

/** Emits 'exit', and ends the run. */
function leave(code) {
  const state = stateOf();
  state.exitCode = code ?? state.exitCode;
  if (!state.isExiting) {
    state.isExiting = true;
    model.emit('exit', state.exitCode ?? 0);
  }
  finish(Number(state.exitCode ?? 0) & 255);
}

/** What Node does with an error that nothing caught. */
function crash(error, origin = 'uncaughtException') {
  if (error === OVER || active.run.result) return;
  try {
    model.emit('uncaughtExceptionMonitor', error, origin);
    if (model.emit('uncaughtException', error, origin)) return;
    leave(1);
    active.run.descriptors.get(2).written.push(Buffer.from(`${inspect(error)}\n`));
  } catch {
    active.run.result ??= { unfaithful: 'it throws while it handles an uncaught error' };
  }
}

function guarded(work) {
  try {
    work();
  } catch (error) {
    crash(error);
  }
}

function createOutput(name, fd) {
  const write = (data, encoding, callback) => {
    put(fd, toBytes(data, typeof encoding === 'string' ? encoding : undefined, 'write'));
    const done = callback ?? encoding;
    if (typeof done === 'function') model.nextTick(done);
    return true;
  };
  // Node's own has all the members of a socket.
  const isOfStream = (key) => key in Duplex.prototype || String(key).startsWith('_');
  return new Proxy(
    { fd, write, writable: true },
    {
      get: (known, key) =>
        key in known || !isOfStream(key) ? known[key] : giveWay(`it uses ${name} as a stream`),
    },
  );
}

const ownField = (name) => ({
  enumerable: true,
  configurable: true,
  get: () => stateOf()[name],
  set: (value) => (stateOf()[name] = value),
});

const model = partly('process', real, {
  ...pick(real, [...CONSTANT, ...REPLACED]),
  ...Object.fromEntries(
    EMITTER_METHODS.map((name) => [
      name,
      (...args) => {
        const emitter = active.run ? stateOf().emitter : template;
        const result = emitter[name](...args);
        return result === emitter ? model : result;
      },
    ]),
  ),
  [Symbol.toStringTag]: 'process',
  stdin: new Proxy(
    { fd: 0 },
    {
      get: (known, key) =>
        key === 'isTTY' ? undefined : (known[key] ?? standIn('process.stdin', () => {})),
    },
  ),
  stdout: createOutput('process.stdout', 1),
  stderr: createOutput('process.stderr', 2),
  cwd: () => current.plan.stateFolder,
  emitWarning() {},
  nextTick(callback, ...args) {
    if (typeof callback !== 'function') giveWay('it gives nextTick no function');
    real.nextTick(() => active.run?.result || guarded(() => callback(...args)));
  },
  exit(code) {
    if (code != null && !Number.isInteger(code)) giveWay('it exits with an unusual code');
    leave(code);
    throw OVER;
  },
  reallyExit(code) {
    finish(code);
    throw OVER;
  },
  kill(_, signal) {
    liveRun();
    if (signal !== 'SIGINT' || model.listenerCount(signal) > 0)
      giveWay('it handles or sends a signal');
    finish(null, signal);
    return true;
  },
});
for (const name of ['argv', 'env', 'exitCode']) Object.defineProperty(model, name, ownField(name));

Object.defineProperty(model, 'mainModule', {
  enumerable: false,
  get: () => giveWay('it uses process.mainModule'),
});

const console = new Console({
  stdout: model.stdout,
  stderr: model.stderr,
  ignoreErrors: false,
  colorMode: false,
});
for (const name of Object.keys(globalThis.console)) {
  console[name] ??= standIn(`console.${name}`, globalThis.console[name]);
}

module.exports = { process: model, console, leave, crash, guarded };
