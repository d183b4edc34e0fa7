// Timers on simulated time: a long wait costs nothing, and one that never ends is named at once.
const { current, end, perRun } = require('./run.js');
const { onLoad } = require('./builtins.js');
const { beforeFirstRead } = require('./patch.js');
const { cancel, loop, schedule } = require('./scheduler.js');
const { captureSite, reportProblem, tracedSite } = require('./sites.js');

const MAX_DELAY_MS = 2 ** 31 - 1;
const MAX_REPEATS = 10_000;
const MAX_FIRINGS = 100_000;
const MAX_LOCATED_TIMERS = 200;

const realClearTimeout = clearTimeout;
const timersOf = perRun(() => ({ byId: new Map(), created: 0, firings: 0, lastSite: undefined }));

function giveUp({ site, repeats }) {
  const message = repeats
    ? 'An interval is never cleared, so the process cannot exit. Call clearInterval when the work is done.'
    : 'A timer keeps the process alive beyond exec_timeout. Clear it, or stop setting it again.';
  reportProblem('live-timer', message, site.frames);
  end();
  process.reallyExit(1);
}

class Timeout {
  #id = ++timersOf().created;
  #delayMs;
  #event;
  #isCleared = false;

  constructor(callback, delay, args, repeats) {
    if (typeof callback !== 'function') {
      throw new TypeError('The "callback" argument must be of type function.');
    }
    this.#delayMs = delay >= 1 && delay <= MAX_DELAY_MS ? Math.trunc(delay) : 1;
    const state = timersOf();
    const isLocated = state.created <= MAX_LOCATED_TIMERS || repeats;
    state.lastSite = tracedSite() ?? (isLocated ? captureSite() : state.lastSite);
    let runs = 0;
    const run = () => {
      const { time, startMs } = loop();
      const isEndless = time.shared - startMs > current.plan.execTimeoutMs || ++runs > MAX_REPEATS;
      if ((isEndless && this.hasRef()) || ++state.firings > MAX_FIRINGS) giveUp(this.#event);
      if (repeats) schedule(this.#event, this.#delayMs);
      callback.apply(this, args);
    };
    this.#event = { isTimer: true, site: state.lastSite, repeats, run };
    schedule(this.#event, this.#delayMs);
  }

  ref() {
    this.#event.isBackground = false;
    return this;
  }

  unref() {
    this.#event.isBackground = true;
    return this;
  }

  hasRef() {
    return !this.#event.isBackground;
  }

  refresh() {
    cancel(this.#event);
    if (!this.#isCleared) schedule(this.#event, this.#delayMs);
    return this;
  }

  close() {
    this.#isCleared = true;
    timersOf().byId.delete(this.#id);
    cancel(this.#event);
    return this;
  }

  [Symbol.toPrimitive]() {
    timersOf().byId.set(this.#id, this);
    return this.#id;
  }
}

function clear(handle) {
  const timer = typeof handle === 'object' ? handle : timersOf().byId.get(Number(handle));
  if (timer instanceof Timeout) timer.close();
  else realClearTimeout(handle);
}

function sleep(delay, value, { signal, ref = true } = {}) {
  return new Promise((resolve, reject) => {
    const abort = () => {
      timer.close();
      const error = new Error('The operation was aborted', { cause: signal.reason });
      reject(Object.assign(error, { name: 'AbortError', code: 'ABORT_ERR' }));
    };
    const finish = () => {
      signal?.removeEventListener('abort', abort);
      resolve(value);
    };
    const timer = new Timeout(finish, delay, [], false);
    if (!ref) timer.unref();
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort, { once: true });
  });
}

const timers = {
  setTimeout: (callback, delay, ...args) => new Timeout(callback, delay, args, false),
  setInterval: (callback, delay, ...args) => new Timeout(callback, delay, args, true),
  clearTimeout: clear,
  clearInterval: clear,
};
timers.setTimeout[Symbol.for('nodejs.util.promisify.custom')] = sleep;
Object.assign(globalThis, timers);

onLoad(['timers'], (module) => Object.assign(module, timers));
onLoad(['timers/promises', 'timers'], (module) => {
  module.setTimeout = sleep;
  module.scheduler.wait = (delay, options) => sleep(delay, undefined, options);
  module.setInterval = async function* (delay, value, options) {
    for (;;) yield await sleep(delay, value, options);
  };
});

beforeFirstRead(globalThis, 'AbortSignal', () => {
  AbortSignal.timeout = (delay) => {
    const controller = new AbortController();
    const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
    timers.setTimeout(() => controller.abort(reason), delay).unref();
    return controller.signal;
  };
});
