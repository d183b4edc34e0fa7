// All that makes a node unlike the others, whichever executor runs it.

// The simulator's own frames must not push the contract's out of an error's stack.
Error.stackTraceLimit = 30;

require('./timers.js');
require('./files.js');
require('./hotpocket.js');
require('./clock.js');
require('./locale.js');
require('./random.js');
require('./host.js');
require('./probe.js');
