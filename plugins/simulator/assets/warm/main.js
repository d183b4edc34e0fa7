// The warm executor's child. It plays one run at a time, until that ends or waits for NPL.
const real = process;
const { setImmediate } = globalThis;
const { platform } = require('../node/run.js');
const { active, finish, liveRun } = require('./active.js');
const { withChanges } = require('./disk.js');
const { builtin, installModels, sealGlobals } = require('./environment.js');
const { node } = require('./es-modules.js');
const { mark, receive, send } = require('./link.js');
const { crash, guarded, process: model } = require('./process.js');
const { createRun, resume, suspend, turn } = require('./runs.js');

const TURNS_AT_ONCE = 64;
const SPOILT_EXIT_CODE = 70;
const startFolder = real.cwd();

const waiting = new Map();
let requests = [];
/** The files that most runs start from. */
let base = new Map();
let zone;
let isSettling = false;

Object.assign(platform, {
  builtin,
  tell: (message) => active.run.result || active.run.messages.push(message),
  wait: (until, take) => platform.ask({ type: 'wait', until }, take),
  ask(message, take) {
    const run = liveRun();
    run.messages.push(message);
    run.take = take;
  },
  createEnv: () => ({}),
  useZone(name) {
    if (name !== zone) real.env.TZ = zone = name;
  },
});

/** The run that a request starts, wakes, or stops because it would wait for good. */
function accept(request) {
  const { id, plan, messages, isStopped } = request;
  if (plan) {
    const entries = withChanges(base, request.changes);
    if (request.isBase) base = new Map(entries);
    return createRun(request, entries);
  }
  const run = waiting.get(id);
  waiting.delete(id);
  const { take } = run;
  const next = isStopped ? () => finish(null, 'SIGKILL') : () => take(messages);
  return Object.assign(run, { take: undefined, next });
}

function switchRuns() {
  if (active.run) {
    const { run } = active;
    const report = suspend();
    if (!report) real.reallyExit(SPOILT_EXIT_CODE);
    if (!run.result) waiting.set(run.id, run);
    send(report);
  }
  if (requests.length === 0) {
    mark(0);
    requests = receive().reverse();
  }
  const next = accept(requests.pop());
  mark(next.id);
  resume(next);
}

// Node runs all ticks and microtasks between two immediates, and polls only after the last.
function pump(isLast) {
  if (isLast) queueTurns();
  if (isSettling) isSettling = false;
  else if (!active.run || active.run.result || active.run.take) switchRuns();
  else turn();
}

function queueTurns() {
  for (let count = 1; count <= TURNS_AT_ONCE; count++) setImmediate(pump, count === TURNS_AT_ONCE);
}

real.on('uncaughtException', (error, origin) => {
  if (!active.run) throw error;
  // The ticks that this one interrupted run after the next turn.
  isSettling = true;
  crash(error, origin);
});
// path.resolve, and all else in Node, asks the real process.
real.cwd = () => (active.run ? model.cwd() : startFolder);
const emit = real.emit.bind(real);
real.emit = (name, ...args) => {
  if (name !== 'unhandledRejection' || !active.run) return emit(name, ...args);
  const isHandled = Boolean(active.run.result) || model.listenerCount(name) > 0;
  if (!active.run.result) guarded(() => model.emit(name, ...args));
  return isHandled;
};

require('import')('data:text/javascript,export default import.meta.resolve').then((module) => {
  const [lexerPath, sucrasePath] = real.argv.slice(2);
  Object.assign(node, { resolve: module.default, lexerPath, sucrasePath });
  installModels();
  require('../node/patches.js');
  require('../node/sandbox.js');
  sealGlobals();
  queueTurns();
});
