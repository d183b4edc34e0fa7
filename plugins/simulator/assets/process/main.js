// The first code in each node's process: makes it a host unlike the others, then starts the contract.
const { wrap } = require('../node/patch.js');
const { end, enter, platform, start } = require('../node/run.js');
const { ask, plan, tell } = require('./link.js');

const { env } = process;
Object.assign(platform, {
  builtin: (name) => require(`node:${name}`),
  tell,
  wait: (until, take) => take(ask({ type: 'wait', until }).messages),
  ask: (message, take) => take(ask(message).messages),
  createEnv: () => env,
  useZone(name) {
    if (env.TZ !== name) env.TZ = name;
  },
});
enter({ plan, slots: [] });
wrap(process, 'emit', (emit, [name]) => {
  const result = emit();
  if (name === 'exit') end();
  return result;
});

require('./event-loop.js');
require('../node/patches.js');
require('./thread-pool.js');
require('./sqlite.js');
require('../node/sandbox.js');
require('./served.js');
start();
require('./modules.js').startContract(plan.entry);
