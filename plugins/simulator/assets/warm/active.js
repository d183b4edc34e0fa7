// The run whose code is executing, and the two ways in which it ends.
const { end } = require('../node/run.js');

/** Unwinds a run that has ended. What its code does afterwards reaches nothing. */
const OVER = Object.freeze({ ended: true });
const active = { run: undefined };

/** The active run, for a call that has an effect. */
function liveRun() {
  if (!active.run || active.run.result) throw OVER;
  return active.run;
}

/** Ends the run as a process ends. */
function finish(code, signal = null) {
  const { run } = active;
  if (run.result) return;
  end();
  run.result ??= { code, signal };
}

/** Ends the run with no result, so that a real process gives one. Catching this changes nothing. */
function giveWay(reason) {
  if (active.run) active.run.result ??= { unfaithful: reason };
  throw OVER;
}

module.exports = { OVER, active, liveRun, finish, giveWay };
