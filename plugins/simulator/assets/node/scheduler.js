// Simulated time. Timers and file operations wait in one queue, and the next one runs when the
// process has nothing else to do. Their order thus follows from the seed, never from how busy the
// machine is.
const { onLoad } = require('./modules.js');
const { wrap } = require('./patch.js');

const TICK_MS = 2;
// How long work that cannot be seen from here, such as an addon's, may hold the queue back.
const IO_PATIENCE_TICKS = 12;
const TIMER_PATIENCE_TICKS = 1500;
// A contract that polls the disk until a message comes must still get the message.
const MAX_IO_BETWEEN_MESSAGES = 500;

const { setImmediate, setInterval } = require('node:timers');
const queue = [];
/** `now` orders this node's events. `shared` leaves out disk latency, and orders nodes' timers. */
const time = { now: 0, shared: 0 };
/** `exchange(until)` is set while NPL is listened to. It gives true if messages came. */
const outside = { openSockets: 0, exchange: undefined };
let bindContext = (run) => run;
let isBusy = false;
let stalledTicks = 0;
let ioStreak = 0;

onLoad(['async_hooks'], ({ AsyncResource }) => (bindContext = (run) => AsyncResource.bind(run)));

/** Queues `event.run` for `delayMs` from now. Events due at the same time keep their order. */
function schedule(event, delayMs) {
  Object.assign(event, { at: time.now + delayMs, sharedAt: time.shared + delayMs });
  event.runInContext ??= bindContext(event.run);
  queue.splice(queue.findLastIndex(({ at }) => at <= event.at) + 1, 0, event);
}

function cancel(event) {
  const index = queue.indexOf(event);
  if (index >= 0) queue.splice(index, 1);
}

function runNext() {
  const event = queue.shift();
  time.now = Math.max(time.now, event.at);
  if (event.isTimer) time.shared = Math.max(time.shared, event.sharedAt);
  event.runInContext();
}

function step() {
  const [next] = queue;
  if (next && !next.isTimer && ++ioStreak % MAX_IO_BETWEEN_MESSAGES !== 0) return runNext();
  const until = next?.isTimer ? next.sharedAt : next && time.shared;
  if (!outside.exchange?.(until) && next) runNext();
}

// An open socket keeps the process from ever being idle, so time then flows by itself.
function tick() {
  const isOverdue = ++stalledTicks > TIMER_PATIENCE_TICKS;
  if (isBusy && !isOverdue) return;
  const isFlowing = isOverdue || outside.openSockets > 0;
  if (queue[0] && !queue[0].isTimer) {
    if (isFlowing || stalledTicks > IO_PATIENCE_TICKS) runNext();
  } else if (isFlowing && !outside.exchange?.(time.shared)) {
    time.now += TICK_MS;
    time.shared += TICK_MS;
    if (queue[0]?.at <= time.now) runNext();
  }
}

setInterval(tick, TICK_MS).unref();

wrap(process, 'emit', (emit, [name]) => {
  if (name !== 'beforeExit') return emit();
  const hasWork = () => outside.exchange || queue.some((event) => !event.isBackground);
  isBusy = false;
  stalledTicks = 0;
  const result = hasWork() || emit();
  if (hasWork()) setImmediate(step);
  return Boolean(result);
});

module.exports = {
  queue,
  time,
  outside,
  schedule,
  cancel,
  /** True while a queued file operation really runs: what it calls in turn is not queued. */
  isBusy: () => isBusy,
  setBusy: (value) => (isBusy = value),
};
