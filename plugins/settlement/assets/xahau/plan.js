// Decides what a round changes, from agreed state and the quorum's reports. It reads nothing else.
//
// Why no payout is made twice: nodes sign only `record.inFlight`, which always has the Sequence
// `record.sequence`. The ledger applies one transaction for each Sequence, and `record.sequence`
// moves on only when a quorum has seen that transaction validated, and so knows if it paid.
const { paymentFor, whyUnpayable } = require('./payment');
const { agreedHistory, agreedStart } = require('./view');

const RECORD_VERSION = 1;
// Every change of state is a chance to disagree, so an idle cursor is saved about once an hour.
const IDLE_LEDGERS = 1000;
// A payee can keep a payment out of every ledger, as by changing their Hook's fee after each quote.
const TRIES_PER_TURN = 3;

function planStart({ settings }, reports, quorum) {
  const start = agreedStart(reports, quorum);
  // The Sequence is today's, so from a later ledger the history could not show what used it.
  if (!start || start.ledger < settings.startLedger) return null;
  const record = {
    version: RECORD_VERSION,
    account: settings.account,
    networkId: settings.networkId,
    cursor: { ledger: settings.startLedger ?? start.ledger, index: 0 },
    sequence: start.sequence,
    inFlight: null,
  };
  return { record, entries: [] };
}

// The InvoiceID alone decides: each further test would be one more way to send a paid payout again.
function outcomeOf({ id, payment }, spend) {
  if (spend.invoiceId !== payment.InvoiceID) return { kind: 'queued', id };
  if (spend.result === 'tesSUCCESS') return { kind: 'paid', id, txHash: spend.hash };
  return { kind: 'failed', id, reason: spend.result };
}

function takeEvent({ record, entries }, event) {
  if (event.kind === 'deposit') {
    const { hash: txHash, drops, tag, user } = event;
    entries.push({ kind: 'deposit', deposit: { txHash, drops, tag, user } });
  } else if (event.sequence === record.sequence) {
    if (record.inFlight) entries.push(outcomeOf(record.inFlight, event));
    record.inFlight = null;
    record.sequence = event.nextSequence;
  }
}

function whyNotToSend(payout, fee, { account, maxFeeDrops }) {
  const tooDear = fee > maxFeeDrops ? `its fee of ${fee} drops is over maxFeeDrops` : null;
  return whyUnpayable(payout, account) ?? tooDear;
}

/**
 * Commits the first payout that can go. One that has expired goes again, on the same Sequence,
 * until its turn is over. Whatever was signed for it has expired, so another may have the Sequence.
 */
function commitPayment({ record, entries }, { contractId, settings, payouts }, view) {
  const validatedLedger = view.until.ledger - 1;
  if (record.inFlight && validatedLedger < record.inFlight.payment.LastLedgerSequence) return;

  const ended = entries.filter(({ kind }) => kind === 'paid' || kind === 'failed');
  const waiting = payouts.filter(({ id }) => !ended.some((entry) => entry.id === id));
  if (record.inFlight?.tries >= TRIES_PER_TURN && waiting.length > 1) {
    entries.push({ kind: 'deferred', id: waiting.shift().id });
    record.inFlight = null;
  }
  for (const payout of waiting) {
    const { id } = payout;
    const fee = view.fees[id];
    const reason = whyNotToSend(payout, fee, settings);
    if (reason === null && fee === undefined) return;
    if (record.inFlight === null) entries.push({ kind: 'sending', id });
    if (reason === null) {
      const lastLedger = validatedLedger + settings.expiryLedgers;
      const terms = { contractId, settings, sequence: record.sequence, fee, lastLedger };
      const tries = (record.inFlight?.tries ?? 0) + 1;
      record.inFlight = { id, tries, payment: paymentFor(payout, terms) };
      return;
    }
    entries.push({ kind: 'failed', id, reason });
    record.inFlight = null;
  }
}

/** Gives the next `record` and the `entries` for the books, or null to leave state alone. */
function planRound(round, reports, quorum) {
  const before = round.record;
  if (!before) return planStart(round, reports, quorum);
  const view = agreedHistory(reports, quorum, before.cursor);
  if (!view) return null;

  const plan = { record: { ...before, cursor: view.until }, entries: [] };
  for (const event of view.events) takeEvent(plan, event);
  commitPayment(plan, round, view);

  const isCatchingUp = view.until.index > 0 || before.cursor.index > 0;
  const hasNews =
    view.events.length > 0 || plan.entries.length > 0 || plan.record.inFlight !== before.inFlight;
  const isStale = view.until.ledger - before.cursor.ledger >= IDLE_LEDGERS;
  return hasNews || isCatchingUp || isStale ? plan : null;
}

module.exports = { planRound, RECORD_VERSION };
