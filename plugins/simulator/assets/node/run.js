// The run under way: one ledger or read request on one node. A process has one run. The warm
// executor has many, and switches between them, so a module keeps what it knows in `perRun`.

/**
 * What the executor supplies, before any other module loads:
 * `builtin(name)`, Node's module as the contract gets it; `tell(message)`, to the simulator;
 * `wait(until, take)`, which calls `take` with the NPL messages that came by then;
 * `ask(message, take)`, which calls `take` with the simulator's answer;
 * `createEnv()`, the object behind process.env; and `useZone(name)`.
 */
const platform = {};
const current = { plan: undefined, slots: [] };
const starters = [];
const enders = [];
let slotCount = 0;

/** Gives a function that gives the current run's own value, made on first use. */
function perRun(create) {
  const slot = slotCount++;
  return () => (current.slots[slot] ??= create());
}

function enter({ plan, slots }) {
  current.plan = plan;
  current.slots = slots;
}

const progress = perRun(() => ({ hasEnded: false }));

function end() {
  if (progress().hasEnded) return;
  progress().hasEnded = true;
  for (const ender of enders) ender();
}

module.exports = {
  platform,
  current,
  perRun,
  enter,
  tell: (message) => platform.tell(message),
  /** What `starter` changes in the globals lasts for that run alone. */
  onStart: (starter) => starters.push(starter),
  /** `ender` runs on an exit, a crash or forceTerminate. */
  onEnd: (ender) => enders.push(ender),
  start: () => starters.forEach((starter) => starter()),
  end,
};
