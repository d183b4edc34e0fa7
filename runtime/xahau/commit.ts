// Chooses the one payment that nodes may sign.
//
// Why none is made twice: a payment always takes the Sequence that follows the history booked so
// far, and the ledger applies one transaction for each Sequence. So a payment can apply only if
// every earlier one is in the books. A payout leaves `sending` only when its Sequence is used, or a
// quorum has seen its last ledger pass with the Sequence unused.
//
// A Ticket pays without a Sequence. Making one uses a Sequence, so the books know of each. While there
// are any, a payment names the account's last booked transaction, and any later one voids it.
import { createHash } from 'node:crypto';
import { partyOf } from '../money/address.js';
import { arePayoutsHeld } from '../money/custody-commands.js';
import { whyUnpayable } from '../money/limits.js';
import { unexplainedOf } from '../money/outflows.js';
import { amountAfter, markFailed } from '../money/payouts.js';
import { findPayout, getPayout, nextPayout, setStatus, unpaidTo } from '../money/queue.js';
import type { Payout } from '../money/types.js';
import { paymentTo, startTracking } from './payment.js';
import type { Settings } from './settings.js';
import type { Question, Quote, SettledStep, Settlement, View } from './types.js';

const MAX_DROPPED_PER_LEDGER = 100;

function mayPay({ state, ledger }: SettledStep, { phase }: Settlement): boolean {
  const isExplained = unexplainedOf(state).size === 0;
  return phase === 'running' && isExplained && !arePayoutsHeld(state.money, ledger);
}

/** The next payout that the ledger could take. Those before it fail, and it costs them nothing. */
export function nextToSend(step: SettledStep, record: Settlement): Payout | undefined {
  const { state } = step;
  for (let count = 0; count < MAX_DROPPED_PER_LEDGER && mayPay(step, record); count++) {
    const payout = nextPayout(state, record.turn);
    const reason = payout && whyUnpayable(state, payout, BigInt(payout.drops));
    if (!payout || !reason) return payout;
    markFailed(state, payout, reason);
  }
  return undefined;
}

/**
 * A payee can keep a payment out of every ledger, for free, by raising their Hook's fee after each
 * quote. The first time, all their payouts go to the back. The second time, they fail.
 */
function expire({ state, store }: SettledStep, record: Settlement, quotes: View['quotes']): void {
  if (!record.inFlight) return;
  const { id, payment } = record.inFlight;
  const payout = getPayout(state, id);
  record.inFlight = null;
  setStatus(state, payout, 'queued');
  if ((quotes[id]?.least ?? 0) <= Number(payment.Fee)) return;

  const rises = store.collection<number>('fee-rises');
  const hasRisenBefore = rises.has(payout.destination);
  rises.set(payout.destination, id);
  for (const each of unpaidTo(state, partyOf(payout))) {
    if (each.status !== 'queued') continue;
    if (hasRisenBefore) markFailed(state, each, 'its fee rose twice after it was quoted');
    else setStatus(state, each, 'queued');
  }
}

function whyTooDear(
  step: SettledStep,
  payout: Payout,
  fee: number,
  cap: number,
): string | undefined {
  if (fee > cap) return `its fee of ${fee} drops is over maxFeeDrops`;
  const isAllFee = amountAfter(step.state, payout, BigInt(fee)) <= 0n;
  return isAllFee ? `it does not cover its fee of ${fee} drops` : undefined;
}

function send(
  step: SettledStep,
  record: Settlement,
  payout: Payout,
  { least, offer, height, sequence }: Quote & Required<View>['tip'],
  settings: Settings,
): void {
  const { state, contractId } = step;
  record.turn += 1;
  const reason = whyTooDear(step, payout, least, settings.maxFeeDrops);
  if (reason) return markFailed(state, payout, reason);
  const fee = Math.min(offer, settings.maxFeeDrops);
  const amount = amountAfter(state, payout, BigInt(fee));
  // Load passes, so a payout that would lose half to it waits.
  if (fee > least && amount * 2n < BigInt(payout.drops)) return setStatus(state, payout, 'queued');

  const lastLedger = height + settings.expiryLedgers;
  const terms = { Sequence: sequence, Fee: String(fee), LastLedgerSequence: lastLedger };
  const invoice = createHash('sha256').update(`${contractId}${payout.id}`).digest('hex');
  const payment =
    record.tickets && record.lastTxn === undefined
      ? startTracking(settings, terms)
      : paymentTo(payout, settings, {
          Amount: String(amount),
          InvoiceID: invoice.toUpperCase(),
          AccountTxnID: record.lastTxn,
          ...terms,
        });
  setStatus(state, payout, 'sending');
  record.inFlight = { id: payout.id, payment, shares: {} };
}

export function commit(
  step: SettledStep,
  record: Settlement,
  { priced }: Question,
  { tip, quotes }: View,
  settings: Settings,
): void {
  'writes state';
  if (!tip || tip.sequence !== record.root?.sequence) return;
  if (record.inFlight && tip.height < record.inFlight.payment.LastLedgerSequence) return;
  expire(step, record, quotes);
  if (!mayPay(step, record)) return;
  // The one that was in flight is first in the list, and has had its turn.
  for (const asked of priced.toReversed()) {
    const payout = findPayout(step.state, asked.id);
    const quote = quotes[asked.id];
    if (payout?.status !== 'queued' || partyOf(payout) !== partyOf(asked) || !quote) continue;
    return send(step, record, payout, { ...quote, ...tip }, settings);
  }
}
