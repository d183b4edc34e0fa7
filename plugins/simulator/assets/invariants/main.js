// Gives the process that runs invariants.js the same limits as a node.
const { enter, platform } = require('../node/run.js');

Object.assign(platform, { builtin: (name) => require(`node:${name}`), tell() {} });
enter({ plan: { allowedHosts: [], stateFolder: '/' }, slots: [] });
require('../node/sandbox.js');
require('../node/builtins.js').prepareAll();
