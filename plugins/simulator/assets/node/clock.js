// Each node's clocks: simulated time, plus its own skew, plus a little for every reading.
const { current, perRun } = require('./run.js');
const { onLoad, prepare } = require('./builtins.js');
const { beforeFirstRead, defineGetter, wrap } = require('./patch.js');
const { loop } = require('./scheduler.js');
const { hostFor, noteUncontrolled } = require('./sites.js');

// Later readings move the clock less, so that a loop that watches it is not cut short.
const FULL_STEPS = 20;
const clock = perRun(() => ({ readings: 0 }));

/** The time since the process began, and the host that it was read on. */
function read() {
  const host = hostFor('clock');
  const readings = clock().readings++;
  const steps = Math.min(readings, FULL_STEPS) + Math.max(0, readings - FULL_STEPS) / 100;
  return { host, elapsedMs: loop().time.shared + steps * host.clockStepMs };
}

function wallClock() {
  const { host, elapsedMs } = read();
  return Math.floor(current.plan.timestamp + host.skewMs + elapsedMs);
}

function sinceStartMs() {
  const { host, elapsedMs } = read();
  return host.startUpMs + elapsedMs;
}

function sinceBootNs() {
  const { host, elapsedMs } = read();
  return (
    BigInt(host.uptimeSeconds) * 10n ** 9n + BigInt(Math.round((host.startUpMs + elapsedMs) * 1e6))
  );
}

wrap(Date, 'now', wallClock);
wrap(process, 'uptime', () => sinceStartMs() / 1000);
process.hrtime = ([seconds, nanos] = [0, 0]) => {
  const total = sinceBootNs() - BigInt(seconds) * 10n ** 9n - BigInt(nanos);
  return [Number(total / 10n ** 9n), Number(total % 10n ** 9n)];
};
process.hrtime.bigint = sinceBootNs;

onLoad(['perf_hooks'], ({ performance }) => {
  performance.now = sinceStartMs;
  defineGetter(performance, 'timeOrigin', () => {
    const { skewMs, startUpMs } = hostFor('clock');
    return current.plan.timestamp + skewMs - startUpMs;
  });
  for (const name of ['mark', 'measure', 'eventLoopUtilization', 'toJSON']) {
    wrap(performance, name, (call) => {
      noteUncontrolled('clock');
      return call();
    });
  }
});
beforeFirstRead(globalThis, 'performance', () => prepare('perf_hooks'));

module.exports = { wallClock };
