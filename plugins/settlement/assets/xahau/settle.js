// Settles the contract's deposits and payouts on Xahau. In each round, every node:
//   1. signs the payment that an earlier round committed, and posts its share over NPL
//   2. posts what its own Xahau server shows (observe.js)
//   3. submits the payment if it has enough genuine shares; the reply is only logged
//   4. plans the next state from what a quorum saw (view.js, plan.js)
//   5. applies the plan if enough nodes are known to do the same (confirm.js)
// Only step 5 writes state.
const { openBoard } = require('./board');
const { applyPlan, isPaused, payoutsToSend } = require('./books');
const defaultSettings = require('./config.json');
const { confirm } = require('./confirm');
const { nodeKey } = require('./key');
const { observe } = require('./observe');
const { planRound, RECORD_VERSION } = require('./plan');
const { quorumsOf } = require('./quorum');
const { withServer } = require('./server');
const { checkSettings } = require('./settings');
const { isReport } = require('./view');

const log = (message) => console.log(`settlement: ${message}`);

function readRecord({ settlement: record }, { account, networkId }) {
  if (record === undefined) return null;
  if (record.version !== RECORD_VERSION) {
    throw new Error(`state.settlement has version ${record.version}, not ${RECORD_VERSION}.`);
  }
  if (record.account !== account || record.networkId !== networkId) {
    throw new Error(
      `The books are those of ${record.account} on network ${record.networkId}. Restore that in xahau/config.json.`,
    );
  }
  return record;
}

function placeInUnl(ctx) {
  return ctx.unl.list().filter((node) => node.publicKey < ctx.publicKey).length;
}

function postShare(board, ctx, { record, settings }) {
  if (!record?.inFlight) return;
  try {
    // The signing libraries take longer to load than the rest of a round takes to run.
    const { signShare } = require('./multisign');
    board.post({ share: signShare(record.inFlight.payment, nodeKey(ctx, settings)) });
  } catch (error) {
    log(`this node cannot sign: ${error.message}`);
  }
}

/** Waits for every node's report, or one step longer than it took to hear enough of them. */
async function gatherReports(board, { nodes, witnesses }, { serverTimeoutMs, stepTimeoutMs }) {
  const reportsIn = (posts) => posts.map(({ report }) => report).filter(isReport);
  const haveAllSpoken = (posts) => posts.filter((post) => 'report' in post).length === nodes;
  await board.waitFor(
    (posts) => haveAllSpoken(posts) || reportsIn(posts).length >= witnesses,
    serverTimeoutMs + stepTimeoutMs,
  );
  await board.waitFor(haveAllSpoken, stepTimeoutMs);
  return reportsIn(board.read());
}

async function lookAndReport(board, server, round) {
  try {
    const seen = await withServer(server, (call) => observe(call, round));
    board.post({ report: seen.report });
    return seen;
  } catch (error) {
    log(`this node abstains: ${error.message}`);
    board.post({ report: null });
    return null;
  }
}

/** Never throws: what happens to one node's submission must not change that node's state. */
async function submit(board, server, { record, payouts, settings }, seen, turn) {
  if (!seen || payouts.length === 0) return;
  if (!seen.signerList) return log(`payouts wait: ${settings.account} has no signer list.`);
  if (!seen.isInFlight) return;
  const { id, payment } = record.inFlight;
  try {
    const { assemble } = require('./multisign');
    // Taken in turns, so that no one share is in every submission.
    const shares = board.read().map(({ share }) => share);
    const first = turn % shares.length;
    const inTurn = [...shares.slice(first), ...shares.slice(0, first)];
    const blob = assemble(payment, inTurn, seen.signerList);
    if (blob === null) return log(`payout ${id} waits: too few good shares from listed signers.`);
    const reply = await withServer(server, (call) => call('submit', { tx_blob: blob }));
    log(`payout ${id} submitted with Sequence ${payment.Sequence}: ${reply.engine_result}`);
  } catch (error) {
    log(`payout ${id} may not have been submitted: ${error.message}`);
  }
}

async function settleRound(ctx, state, settings, send) {
  checkSettings(settings);
  const record = readRecord(state, settings);
  const payouts = payoutsToSend(state);
  const isBusy = !record || payouts.length > 0 || record.cursor.index > 0;
  if (!isBusy && ctx.lclSeqNo % settings.pollEveryRounds !== 0) return;

  const round = { contractId: ctx.contractId, settings, record, payouts };
  const quorums = await quorumsOf(ctx, settings);
  const place = placeInUnl(ctx);
  const url = settings.servers[place % settings.servers.length];
  const server = { url, timeoutMs: settings.serverTimeoutMs, send };

  const board = openBoard(ctx, settings.stepTimeoutMs);
  try {
    postShare(board, ctx, round);
    // A node whose own server is slow must keep in step with the others, so it does not wait.
    const slowServer = new AbortController();
    const looking = lookAndReport(board, { ...server, signal: slowServer.signal }, round);
    const reports = await gatherReports(board, quorums, settings);
    slowServer.abort();
    const submitting = submit(board, server, round, await looking, ctx.lclSeqNo + place);

    const plan = planRound(round, reports, quorums.witnesses);
    const isConfirmed = await confirm(board, plan, quorums, settings.stepTimeoutMs);
    await submitting;
    if (isConfirmed) applyPlan(state, plan);
    else if (plan) log('too few nodes confirmed the plan; a later round will try again.');
  } finally {
    await board.close();
  }
}

function describeSigner(ctx, settings) {
  checkSettings(settings);
  return { node: ctx.publicKey, signer: nodeKey(ctx, settings).address };
}

function describeSettlement(state, settings) {
  checkSettings(settings);
  const { account, networkId } = settings;
  const record = readRecord(state, settings);
  const ledger = record ? record.cursor.ledger - 1 : null;
  return { account, networkId, ledger, inFlight: record?.inFlight ?? null };
}

/** The hook for src/hooks.js. A test may pass its own `settings`, and `send` in place of HTTP. */
function createSettlement({ settings = defaultSettings, send } = {}) {
  return {
    name: 'xahau',
    settlesMoney: true,
    async run({ ctx, state, config }) {
      if (!isPaused({ config, state })) await settleRound(ctx, state, settings, send);
    },
    queries: {
      signer: ({ ctx }) => describeSigner(ctx, settings),
      settlement: ({ state }) => describeSettlement(state, settings),
    },
  };
}

module.exports = { createSettlement };
