// Drives simulated time from the real event loop: a step whenever the process would exit.
const { setImmediate, setInterval } = require('node:timers');
const { wrap } = require('../node/patch.js');
const { hasWork, loop, pass, runNext, step } = require('../node/scheduler.js');

const TICK_MS = 2;
// How long work that cannot be seen from here, such as an addon's, may hold the queue back.
const IO_PATIENCE_TICKS = 12;
const TIMER_PATIENCE_TICKS = 1500;

const { nextTick } = process;
const { queueMicrotask } = globalThis;
let stalledTicks = 0;

function flow() {
  const { queue, time } = loop();
  pass(TICK_MS);
  if (queue[0]?.at <= time.now) runNext();
}

// An open socket keeps the process from ever being idle, so time then flows by itself.
function tick() {
  const { queue, time, isBusy, exchange, openSockets } = loop();
  const isOverdue = ++stalledTicks > TIMER_PATIENCE_TICKS;
  if (isBusy && !isOverdue) return;
  const isFlowing = isOverdue || openSockets > 0;
  if (queue[0] && !queue[0].isTimer) {
    if (isFlowing || stalledTicks > IO_PATIENCE_TICKS) runNext();
  } else if (isFlowing) {
    if (exchange) exchange(time.shared, flow);
    else flow();
  }
}

setInterval(tick, TICK_MS).unref();

wrap(process, 'emit', (emit, [name]) => {
  if (name !== 'beforeExit') return emit();
  loop().isBusy = false;
  stalledTicks = 0;
  const result = hasWork() || emit();
  // A listener may make work through promises, so this waits for them.
  queueMicrotask(() => nextTick(() => hasWork() && setImmediate(step)));
  return Boolean(result);
});
