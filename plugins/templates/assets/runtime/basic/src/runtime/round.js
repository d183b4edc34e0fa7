// One round: load, run the hooks, answer each input, save. Sending is left to the caller.
//
// A hook is { name, async run({ ctx, state, config, ledger }), queries?, settlesMoney? }. `run` may
// change the state; if it throws, its changes are dropped. `queries` are extra commands for read
// requests alone, so they may answer with values that differ between nodes.
const { loadLedger, loadState, saveRound } = require('../state');
const { loadConfig } = require('./config');
const { answer, refusalReply } = require('./dispatch');
const { Halt } = require('./errors');
const { MAX_COPIED_BYTES, MAX_INPUTS } = require('./limits');
const { parseRequest } = require('./request');
const { Store } = require('./store');

function openStore(contract) {
  const state = loadState(contract);
  try {
    contract.checkState?.(state);
  } catch (error) {
    console.error(error);
    throw new Halt('state-unreadable', 'state.json is damaged. Restore it from a backup.');
  }
  return new Store(state, (changed) => contract.checkState?.(changed));
}

async function runStep(name, store, step) {
  try {
    await step(store.state);
    store.commit({ mayPassLimit: true });
  } catch (error) {
    store.rollBack();
    console.error(`${name} failed, and its changes were dropped:`, error);
  }
}

/** How many inputs each user may send. Without it, a few keys could run a round past its timeout. */
function allowanceOf(store, requests) {
  const affordable = Math.floor(MAX_COPIED_BYTES / store.json.length);
  if (requests.length <= affordable) return MAX_INPUTS;
  const users = new Set(requests.map(({ caller }) => caller)).size;
  return Math.min(MAX_INPUTS, Math.max(1, Math.floor(affordable / users)));
}

function answerAll(contract, round, store, requests) {
  const allowance = allowanceOf(store, requests);
  const counts = new Map();
  return requests.map((request) => {
    const position = (counts.get(request.caller) ?? 0) + 1;
    counts.set(request.caller, position);
    const reply = answer(contract, round, store, request, { position, allowance });
    return { caller: request.caller, reply };
  });
}

function answerReadRequests({ contract, hooks }, ctx, shared, store, requests) {
  const commands = { ...contract.commands };
  for (const hook of hooks) {
    for (const [name, query] of Object.entries(hook.queries ?? {})) {
      commands[name] = { readOnly: true, run: ({ state }) => query({ ctx, state }) };
    }
  }
  const round = { ...shared, ledger: loadLedger(), isReadRequest: true };
  return answerAll({ ...contract, commands }, round, store, requests);
}

async function applyInputs({ contract, hooks }, ctx, shared, store, requests) {
  const { config } = shared;
  const ledger = ctx.lclSeqNo;
  for (const hook of hooks) {
    await runStep(hook.name, store, (state) => hook.run({ ctx, state, config, ledger }));
  }
  const messages = requests.map(({ message }) => message).filter(Boolean);
  const prepared = await contract.prepare?.({ ctx, config, messages });
  const round = { ...shared, ledger, ledgerHash: ctx.lclHash, prepared };
  const replies = answerAll(contract, round, store, requests);
  if (contract.afterInputs) {
    await runStep('afterInputs', store, (state) => contract.afterInputs({ ...round, state }));
  }
  saveRound(store.json, ledger);
  return replies;
}

/**
 * Gives one reply for each of `inputs` ([{ caller, bytes }]), in order. If the round could not
 * run, the replies say so and `failure` holds the error.
 */
async function runRound(app, ctx, inputs) {
  const requests = inputs.map(parseRequest);
  try {
    const config = loadConfig(app.contract, app.settings);
    const shared = { config, hasSettlement: app.hooks.some((hook) => hook.settlesMoney) };
    const store = openStore(app.contract);
    if (ctx.readonly) return { replies: answerReadRequests(app, ctx, shared, store, requests) };
    return { replies: await applyInputs(app, ctx, shared, store, requests) };
  } catch (failure) {
    const refuse = (request) => ({ caller: request.caller, reply: refusalReply(request, failure) });
    return { replies: requests.map(refuse), failure };
  }
}

module.exports = { runRound };
