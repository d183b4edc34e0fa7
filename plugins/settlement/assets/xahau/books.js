// The only file that knows how the contract keeps its money.
const money = require('../src/runtime/money');

/** The payouts to send, in order: the one in flight, then the queue. */
function payoutsToSend(state) {
  const withStatus = (wanted) => state.money.payouts.filter(({ status }) => status === wanted);
  return [...withStatus('sending'), ...withStatus('queued')];
}

function applyPlan(state, { record, entries }) {
  for (const { kind, id, deposit, txHash, reason } of entries) {
    if (kind === 'deposit') money.creditDeposit(state, deposit);
    else if (kind === 'sending') money.markSending(state, id);
    else if (kind === 'paid') money.markPaid(state, id, { txHash });
    else if (kind === 'failed') money.markFailed(state, id, reason);
    else if (kind === 'deferred') money.deferPayout(state, id);
    else money.markQueued(state, id);
  }
  state.settlement = record;
}

module.exports = { applyPlan, isPaused: money.isSettlementPaused, payoutsToSend };
