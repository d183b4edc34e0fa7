// {{name}}: the entry point. HotPocket starts this file afresh on every node, in every round.
// The contract's own commands are in contract.js.
const HotPocket = require('hotpocket-nodejs-contract');
const settings = require('./config.json');
const contract = require('./contract');
const hooks = require('./hooks');
const { handOver, serve } = require('./runtime');

const app = { contract, settings, hooks };

// A live upgrade takes only `app` from new code. What follows stays as it was first deployed.
if (!handOver(app)) {
  // `true` ends the process when the round is served, whatever is still waiting on the network.
  new HotPocket.Contract().init(
    async (ctx) => await serve(app, ctx),
    HotPocket.clientProtocols.json,
    true,
  );
}
