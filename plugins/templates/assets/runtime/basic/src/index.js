// {{name}}: the entry point. HotPocket starts this file afresh on every node, in every round.
// The contract's own commands are in contract.js.
const HotPocket = require('hotpocket-nodejs-contract');
const settings = require('./config.json');
const contract = require('./contract');
const hooks = require('./hooks');
const { runRound } = require('./runtime/round');

async function main(ctx) {
  const inputs = [];
  for (const user of ctx.users.list()) {
    for (const input of user.inputs) {
      inputs.push({ caller: user.publicKey, bytes: await ctx.users.read(input) });
    }
  }

  // The state is on disk by the time this returns, so no reply tells of a change that was lost.
  const { replies, failure } = await runRound({ contract, settings, hooks }, ctx, inputs);

  for (const { caller, reply } of replies) await ctx.users.find(caller).send(reply);
  if (failure) throw failure;
}

// `true` ends the process when main does. Without it, a round that listens to NPL never ends.
new HotPocket.Contract().init(main, HotPocket.clientProtocols.json, true);
