// Disk latency. Of any three nodes, one is fast and in order, one is slow and ends overlapping
// operations in reverse, and one is erratic: a race shows by design.
const { current, onStart, perRun } = require('./run.js');
const { wrap } = require('./patch.js');
const { loop, schedule } = require('./scheduler.js');
const { createStream } = require('./seeded.js');
const { hostFor, relate, tracedSite } = require('./sites.js');

const FAST_MS = 0.02;
const SLOW_MS = 12;
// Past this, operations keep their order but shrink, so that honest timeouts are not used up.
const BUDGET_MS = 80;
const MAX_RIVALS = 8;

const disk = perRun(() => ({ draw: createStream(`latency ${current.plan.seed}`) }));

function latencyOn({ index }) {
  const { queue, time } = loop();
  const share = disk().draw();
  const scale = time.now - time.shared < BUDGET_MS ? 1 : 0.002;
  if (index % 3 === 0) return FAST_MS * scale;
  if (index % 3 === 2) return ((share + index / 7) % 1) * (SLOW_MS / 2) * scale;
  const earliest = queue.find((event) => !event.isTimer);
  return earliest ? (earliest.at - time.now) * 0.9 : SLOW_MS * scale;
}

/** Two operations may go through one helper, so the lines at which their callers part are named too. */
function relateRival(site, rival) {
  if (!rival) return;
  const isShared = (frame, depth) =>
    String(Object.values(frame)) === String(Object.values(rival.frames[depth] ?? {}));
  const depth = Math.max(
    0,
    site.frames.findIndex((frame, at) => !isShared(frame, at)),
  );
  for (const frames of [rival.frames, rival.frames.slice(depth), site.frames.slice(depth)]) {
    relate('io-timing', site, frames);
  }
}

/**
 * Runs `start(finish)` after this node's latency. `finish` tells that the real work has ended. Gives
 * the queued event, unless the work is part of another operation and starts at once.
 */
function delay(start, { isExpendable = false } = {}) {
  const state = loop();
  const { queue } = state;
  if (state.isBusy) return void start(() => undefined);
  const site = tracedSite();
  const latency = latencyOn(hostFor('io-timing', site));
  if (site) {
    disk().lastSite = site;
    relate('io-timing', site, site.loop && [site.loop]);
    for (const rival of queue.slice(0, MAX_RIVALS)) relateRival(site, rival.site);
  }
  const run = () => {
    if (queue[0]?.isTimer) relate('io-timing', site, queue[0].site.frames);
    state.isBusy = true;
    start(() => (state.isBusy = false));
  };
  const event = { run, site, isExpendable };
  schedule(event, latency);
  return event;
}

/** As `delay`, for work that returns a promise. */
function delayPromise(work, options) {
  return new Promise((resolve, reject) => {
    delay((finish) => (async () => work())().finally(finish).then(resolve, reject), options);
  });
}

onStart(() => {
  for (const name of current.plan.isTraced ? ['race', 'any', 'all', 'allSettled'] : []) {
    wrap(Promise, name, (call) => {
      const { frames } = tracedSite();
      const { lastSite } = disk();
      if (loop().queue.some(({ site }) => site === lastSite)) relate('io-timing', lastSite, frames);
      return call();
    });
  }
});

module.exports = { delay, delayPromise };
