// The life of one run: its start, each turn of its event loop, and its result.
const { enter, start } = require('../node/run.js');
const { hasWork, loop, step } = require('../node/scheduler.js');
const { active, giveWay } = require('./active.js');
const commonjs = require('./commonjs.js');
const { createDescriptors } = require('./descriptors.js');
const { Disk } = require('./disk.js');
const { importModule, urlOf } = require('./es-modules.js');
const { crash, guarded, leave, process } = require('./process.js');
const realm = require('./realm.js');

const FIRST_FILE_FD = 100;
const MAX_IMMEDIATES_IN_A_ROW = 10_000;
const UNSETTLED_AWAIT_CODE = 13;

function createRun(request, entries) {
  const { id, plan, isReadonly, firstUserFd, userCount } = request;
  return {
    id,
    plan,
    slots: [],
    disk: new Disk(entries, plan.stateFolder, isReadonly),
    descriptors: createDescriptors(request),
    userFds: Array.from({ length: userCount }, (_, index) => firstUserFd + index),
    nextFd: FIRST_FILE_FD,
    outputBytes: 0,
    /** What it has told since the last report. */
    messages: [],
    immediates: [],
    immediatesInARow: 0,
    /** Its changes to the realm, while other runs go on. */
    changes: [],
    /** What it does when it next becomes active. */
    next: startContract,
    /** Set while it waits for NPL messages. */
    take: undefined,
    isEvaluating: false,
    wasIdle: false,
    result: undefined,
  };
}

function startContract() {
  const { run } = active;
  const { file, isModule } = run.plan.entry;
  start();
  if (!isModule) return void commonjs.load(file, null);
  run.isEvaluating = true;
  importModule(urlOf(file), file)
    .finally(() => (run.isEvaluating = false))
    .catch(crash);
}

function resume(run) {
  active.run = run;
  enter(run);
  realm.redo(run.changes);
  // RegExp.$1 and its kind are the one thing that a run leaves which is no property.
  /^/.test('');
  guarded(run.next);
}

function idle(run) {
  run.immediatesInARow = 0;
  loop().isBusy = false;
  if (hasWork()) {
    run.wasIdle = false;
    return step();
  }
  if (!run.wasIdle && process.listenerCount('beforeExit') > 0) {
    run.wasIdle = true;
    return process.emit('beforeExit', process.exitCode ?? 0);
  }
  return leave(run.isEvaluating ? (process.exitCode ?? UNSETTLED_AWAIT_CODE) : undefined);
}

/** Does the active run's next task. Its ticks and microtasks have all run. */
function turn() {
  const { run } = active;
  const immediate = run.immediates.shift();
  if (!immediate) return idle(run);
  run.wasIdle = false;
  // In a process, timers and file operations would end meanwhile, by the real clock.
  if (++run.immediatesInARow > MAX_IMMEDIATES_IN_A_ROW) giveWay('it polls with setImmediate');
  return immediate.run();
}

function reportOf({ id, messages, result, descriptors, userFds, disk }) {
  if (!result) return { id, messages: messages.splice(0) };
  if (result.unfaithful) return { id, unfaithful: result.unfaithful };
  const bytesOf = (fd) => Buffer.concat(descriptors.get(fd).written);
  const streams = userFds.map((fd) => bytesOf(fd).toString('base64'));
  const ending = { code: result.code, signal: result.signal, log: bytesOf(1).toString(), streams };
  return { id, messages, ending, changes: disk.changes() };
}

/** Sets the active run aside. Gives its report, or undefined if the realm cannot be used again. */
function suspend() {
  const { run } = active;
  run.changes = realm.undo();
  active.run = undefined;
  return run.changes && reportOf(run);
}

module.exports = { createRun, resume, turn: () => guarded(turn), suspend };
