// The first code in each node's process: makes it a host unlike the others, then starts the contract.
const { plan } = require('./link.js');

// The simulator's own frames must not push the contract's out of an error's stack.
Error.stackTraceLimit = 30;

require('./timers.js');
require('./files.js');
require('./hotpocket.js');
require('./clock.js');
require('./locale.js');
require('./random.js');
require('./thread-pool.js');
require('./sqlite.js');
require('./host.js');
require('./sandbox.js');
require('./modules.js').start(plan.entry);
