// Tells the simulator which varied sources the contract uses, and from where.
const { sep } = require('node:path');
const { current, onStart, perRun, tell } = require('./run.js');
const { wrap } = require('./patch.js');

const MAX_FRAMES = 6;
// A stack costs microseconds, which a hot loop would turn into a timeout.
const MAX_TRACED_CALLS = 20_000;
const LOOPS = new Set(['forEach', 'map', 'flatMap']);
const record = perRun(() => ({
  told: new Set(),
  tracedCalls: 0,
  lastSite: undefined,
  inheritedFrames: [],
}));

function toFrame(location, line, column) {
  const file = location?.startsWith('file:')
    ? require('node:url').fileURLToPath(location)
    : location;
  const prefix = current.plan.stateFolder + sep;
  if (!file?.startsWith(prefix)) return undefined;
  const parts = file.slice(prefix.length).split(sep);
  return parts.includes('node_modules') ? undefined : { file: parts.join('/'), line, column };
}

function callStack() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_, calls) => calls, stackTraceLimit: 50 });
  const { stack } = new Error();
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return stack;
}

/** The contract's own frames, innermost first, and the loop that called into them, if any. */
function captureSite() {
  const frames = [];
  let loop;
  let isInLoop = false;
  for (const call of callStack()) {
    const frame = toFrame(call.getFileName(), call.getLineNumber(), call.getColumnNumber());
    if (frame && isInLoop) loop ??= frame;
    if (frame && frames.length < MAX_FRAMES) frames.push(frame);
    isInLoop = frames.length > 0 && !call.getFileName() && LOOPS.has(call.getFunctionName());
  }
  if (frames.length === 0) frames.push(...record().inheritedFrames);
  const key = frames.map(({ file, line, column }) => `${file}:${line}:${column}`).join(' ');
  return { key, frames, loop };
}

/** The caller's site, in a rerun that looks for causes. */
function tracedSite() {
  if (!current.plan.isTraced) return undefined;
  const state = record();
  if (state.tracedCalls++ < MAX_TRACED_CALLS) state.lastSite = captureSite();
  return state.lastSite;
}

// A library that puts its work off, as bcryptjs does, would lose the line that called it.
onStart(() => {
  if (!current.plan.isTraced) return;
  wrap(globalThis, 'setImmediate', (call, [callback, ...args]) => {
    if (typeof callback !== 'function') return call();
    const { frames } = tracedSite();
    const run = function (...given) {
      record().inheritedFrames = frames;
      try {
        return callback.apply(this, given);
      } finally {
        record().inheritedFrames = [];
      }
    };
    return call([run, ...args]);
  });
});

function framesOfError(error) {
  const places = String(error?.stack).matchAll(
    /(?:^|\(|at (?:async )?)([^\s(][^(\n]*?):(\d+)(?::(\d+))?\)?$/gm,
  );
  return [...places]
    .map(([, file, line, column = 1]) => toFrame(file, Number(line), Number(column)))
    .filter(Boolean);
}

function tellOnce(id, message) {
  const { told } = record();
  if (told.has(id)) return;
  told.add(id);
  tell(message);
}

/** Ties another line to a site, such as the timer that a read raced with. */
function relate(source, site, frames) {
  if (!site || !frames?.length) return;
  const message = { type: 'related', source, key: site.key, frames };
  tellOnce(JSON.stringify(message), message);
}

/** The host whose value of `source` this call gets: the node's own, unless a rerun swaps it. */
function hostFor(source, site = tracedSite()) {
  if (!record().told.has(source)) tellOnce(source, { type: 'used', source });
  if (!site) return current.plan.host;
  const { key, frames } = site;
  tellOnce(`${source} ${key}`, { type: 'site', source, key, frames });
  const { swap } = current.plan;
  return swap?.source === source && (swap.keys?.includes(key) ?? true)
    ? swap.host
    : current.plan.host;
}

/** Notes a call whose result comes from native code or from outside, and so cannot be swapped. */
function noteUncontrolled(source) {
  const { key, frames } = captureSite();
  tellOnce(`uncontrolled ${source} ${key}`, { type: 'uncontrolled', source, frames });
}

function reportProblem(kind, message, frames = captureSite().frames, details = {}) {
  tellOnce(`${kind} ${message}`, { type: 'problem', kind, message, frames, ...details });
}

module.exports = {
  captureSite,
  tracedSite,
  framesOfError,
  relate,
  hostFor,
  noteUncontrolled,
  reportProblem,
};
