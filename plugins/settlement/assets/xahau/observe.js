// What this node's own Xahau server says. Nothing here reaches state until a quorum says the same.
const { readHistory } = require('./history');
const { paymentFor, whyUnpayable } = require('./payment');

const USUAL_BASE_FEE = 10;

async function readAccount(call, { account, networkId }) {
  const [{ info }, reply] = await Promise.all([
    call('server_info'),
    call('account_info', { account, ledger_index: 'validated', signer_lists: true }),
  ]);
  // The same address exists on every network, and test XAH is free.
  if (info.network_id !== networkId) {
    throw new Error(`the server is on network ${info.network_id}, not ${networkId}`);
  }
  if (reply.validated !== true) throw new Error('the server has no validated ledger');
  return {
    ledger: reply.ledger_index,
    sequence: reply.account_data.Sequence,
    signerList: reply.account_data.signer_lists?.[0],
  };
}

/** A missing transaction could be a payout, so each used Sequence must be accounted for. */
function checkNoSequenceIsMissing(history, firstSequence, accountSequence) {
  let expected = firstSequence;
  for (const event of history.events) {
    if (event.kind === 'spend' && event.sequence === expected) expected = event.nextSequence;
  }
  const isSkipped = history.events.some((event) => event.sequence > expected);
  if (isSkipped || (history.isComplete && expected !== accountSequence)) {
    throw new Error(`the server's history does not show what used Sequence ${expected}`);
  }
}

/** The fee with both accounts' Hooks and every signature. Load raises it, but not past the cap. */
async function quoteFee(call, payment, signerList, maxFeeDrops) {
  // Required here, so that a round with no payout does not pay for loading it.
  const { encode } = require('ripple-binary-codec');
  const { drops } = await call('fee', { tx_blob: encode(payment) });
  const withHooks = Number(drops.base_fee);
  const perSignature = Number(drops.base_fee_no_hooks ?? USUAL_BASE_FEE);
  const least = withHooks + perSignature * signerList.SignerEntries.length;
  const underLoad = Math.ceil((least * Number(drops.open_ledger_fee)) / withHooks);
  return Math.max(least, Math.min(underLoad, maxFeeDrops));
}

/** Fees by payout id: for the payment in flight if it must be signed again, and for the next one. */
async function quoteFees(call, { contractId, settings, record, payouts }, account, isInFlight) {
  if (isInFlight || !account.signerList) return {};
  const terms = { contractId, settings, sequence: account.sequence, fee: 0, lastLedger: 0 };
  const wanted = payouts
    .filter((payout) => whyUnpayable(payout, settings.account) === null)
    .slice(0, record.inFlight ? 2 : 1);
  const fees = await Promise.all(
    wanted.map((payout) =>
      quoteFee(call, paymentFor(payout, terms), account.signerList, settings.maxFeeDrops),
    ),
  );
  return Object.fromEntries(wanted.map(({ id }, at) => [id, fees[at]]));
}

/**
 * Gives `report` for the other nodes, and for this node the `signerList` and whether the committed
 * payment `isInFlight`. Throws when the server cannot be relied on, and the node then abstains.
 */
async function observe(call, round) {
  const { record, settings } = round;
  const account = await readAccount(call, settings);
  const { ledger, sequence, signerList } = account;
  if (!record) {
    const until = { ledger: ledger + 1, index: 0 };
    return { report: { until, sequence, events: [], fees: {} }, signerList, isInFlight: false };
  }
  if (ledger + (record.cursor.index === 0 ? 1 : 0) < record.cursor.ledger) {
    throw new Error(`the server is at ledger ${ledger}, behind the cluster`);
  }
  const history = await readHistory(call, settings.account, record.cursor, ledger);
  checkNoSequenceIsMissing(history, record.sequence, sequence);

  const isInFlight =
    record.inFlight !== null &&
    sequence === record.sequence &&
    ledger < record.inFlight.payment.LastLedgerSequence;
  const fees = history.isComplete ? await quoteFees(call, round, account, isInFlight) : {};
  const { until, events } = history;
  return { report: { until, sequence, events, fees }, signerList, isInFlight };
}

module.exports = { observe };
