// Simulated time. Timers and file operations wait in one queue, and the next one runs when the
// node has nothing else to do. Their order thus follows from the seed, never from how busy the
// machine is.
const { onLoad } = require('./builtins.js');
const { current, perRun, tell } = require('./run.js');

// A contract that polls the disk until a message comes must still get the message.
const MAX_IO_BETWEEN_MESSAGES = 500;

const loop = perRun(() => {
  const { startMs = 0, pause } = current.plan.timing ?? {};
  return {
    queue: [],
    /** `now` orders this node's events. `shared` leaves out disk latency, and orders nodes' timers. */
    time: { now: startMs, shared: startMs },
    startMs,
    pause,
    resumedAt: -1,
    /** Set while NPL is listened to. `exchange(until, otherwise)` takes in messages, if any come. */
    exchange: undefined,
    /** True while a queued file operation really runs: what it calls in turn is not queued. */
    isBusy: false,
    hasOverlapped: false,
    ioStreak: 0,
    openSockets: 0,
  };
});
let bindContext = (run) => run;

onLoad(['async_hooks'], ({ AsyncResource }) => (bindContext = (run) => AsyncResource.bind(run)));

/** Queues `event.run` for `delayMs` from now. Events due at the same time keep their order. */
function schedule(event, delayMs) {
  const { queue, time, hasOverlapped } = loop();
  if (queue.length > 0 && !hasOverlapped) {
    loop().hasOverlapped = true;
    tell({ type: 'overlapped' });
  }
  event.at = time.now + delayMs;
  event.sharedAt = time.shared + delayMs;
  event.runInContext ??= bindContext(event.run);
  queue.splice(queue.findLastIndex(({ at }) => at <= event.at) + 1, 0, event);
}

function cancel(event) {
  const { queue } = loop();
  const index = queue.indexOf(event);
  if (index >= 0) queue.splice(index, 1);
}

function pass(ms) {
  const { time } = loop();
  time.now += ms;
  time.shared += ms;
}

function runNext() {
  const { queue, time } = loop();
  const event = queue.shift();
  if (!event) return;
  time.now = Math.max(time.now, event.at);
  if (event.isTimer) time.shared = Math.max(time.shared, event.sharedAt);
  event.runInContext();
}

/** A paused node freezes the first time that it waits, once its moment has come. */
function pauseIfDue(state) {
  const { pause, time, startMs } = state;
  if (!pause || time.shared - startMs < pause.atMs) return;
  pass(pause.ms);
  state.pause = undefined;
  state.resumedAt = time.shared;
}

/** Does the next thing that an idle node does. */
function step() {
  const state = loop();
  const [next] = state.queue;
  if (next && !next.isTimer && ++state.ioStreak % MAX_IO_BETWEEN_MESSAGES !== 0) return runNext();
  pauseIfDue(state);
  // After a pause, Node fires the timers that are overdue before it reads what has come meanwhile.
  const isOverdue = next?.isTimer && next.sharedAt <= state.resumedAt;
  if (!state.exchange || isOverdue) return runNext();
  return state.exchange(next?.isTimer ? next.sharedAt : next && state.time.shared, runNext);
}

/** Whether anything keeps the node from exiting. */
function hasWork() {
  const { exchange, queue } = loop();
  return exchange !== undefined || queue.some((event) => !event.isBackground);
}

module.exports = { loop, schedule, cancel, pass, runNext, step, hasWork };
