// Books the events that a quorum has seen, each once: the cursor moves in the same step.
import { partyOf } from '../money/address.js';
import { creditDeposit, depositsOf, linksOf } from '../money/deposits.js';
import { explain, isNetOf, match, outflowsOf, settle, unexplainedOf } from '../money/outflows.js';
import { chargeFee, markFailed } from '../money/payouts.js';
import { findPayout, setStatus, unpaidTo } from '../money/queue.js';
import type { MoneyState, Outflow, Payout } from '../money/types.js';
import type { Event, Settlement } from './types.js';

function outflowOf({ destination, tag, drops = '0', fee = '0', isMultisigned }: Event): Outflow {
  return { destination, tag, drops, fee, isMultisigned };
}

/** The payout in flight, if this is its payment. It is known by fields that no server can omit. */
function signedPayout(state: MoneyState, record: Settlement, event: Event): Payout | undefined {
  if (!record.inFlight) return undefined;
  const { id, payment } = record.inFlight;
  const isSigned =
    payment.TransactionType === 'Payment' &&
    event.usedSequence === payment.Sequence &&
    event.destination === payment.Destination &&
    (event.tag ?? payment.DestinationTag) === payment.DestinationTag &&
    event.drops === payment.Amount &&
    event.fee === payment.Fee;
  return isSigned ? findPayout(state, id) : undefined;
}

function takeInflow(state: MoneyState, event: Event, txHash: string): void {
  const { kind, drops = '0', reserved, from, tag, user, ledger } = event;
  if (from && user && event.isLink) linksOf(state).set(partyOf(from), user);
  const free = BigInt(drops) - BigInt(reserved ?? 0);
  if (kind === 'in' && free > 0n)
    creditDeposit(state, { txHash, drops: free, reserved, from, tag, user, ledger });
  // All of it is reserve, as in the payment that made the account, so it is the operator's.
  else if (!depositsOf(state).has(txHash)) {
    depositsOf(state).set(txHash, { drops, from, ledger, status: 'spare' });
  }
}

function takeOutflow(state: MoneyState, record: Settlement, event: Event, txHash: string): void {
  if (outflowsOf(state).has(txHash)) return;
  const outflow = outflowOf(event);
  const signed = signedPayout(state, record, event);
  if (signed) settle(state, signed, txHash, outflow);
  else if (!match(state, txHash, outflow)) unexplainedOf(state).set(txHash, outflow);
}

/** A transaction of the account's own that paid nothing but its fee. */
function takeFailure(state: MoneyState, record: Settlement, event: Event, txHash: string): void {
  const { destination, tag, result = '' } = event;
  const outflow = outflowOf(event);
  // After a restore, the cluster's own attempt is no longer in flight.
  const known =
    destination && event.isMultisigned ? unpaidTo(state, partyOf({ destination, tag })) : [];
  const payout =
    signedPayout(state, record, event) ??
    known.find((each) => each.status !== 'failed' && isNetOf(state, each, outflow));
  if (!payout) return;
  if (isNetOf(state, payout, outflow)) chargeFee(state, payout, BigInt(outflow.fee));
  explain(state, txHash, { ...outflow, drops: '0', payoutId: payout.id });
  markFailed(state, payout, result);
}

/** Ends the flight once its Sequence is used, or its payout is settled in some other way. */
export function checkFlight(state: MoneyState, record: Settlement): void {
  'writes state';
  if (!record.inFlight) return;
  const payout = findPayout(state, record.inFlight.id) as Payout;
  const isSpent = (record.root?.sequence ?? 0) > record.inFlight.payment.Sequence;
  if (payout.status === 'sending' && !isSpent) return;
  if (payout.status === 'sending') setStatus(state, payout, 'queued');
  record.inFlight = null;
}

export function advance(record: Settlement, event: Event): void {
  const { kind, ledger, index, balance, sequence, objects, tickets, lastTxn } = event;
  record.cursor = { ledger, index: kind === 'opening' ? index : index + 1 };
  record.root = { balance, sequence };
  if (objects !== undefined) Object.assign(record, { objects, tickets, lastTxn });
}

export function takeEvent(state: MoneyState, record: Settlement, event: Event): void {
  'writes state';
  const { kind, hash = '' } = event;
  if (kind === 'opening') record.openingDrops = event.balance;
  else if (kind === 'in' || kind === 'creation') takeInflow(state, event, hash);
  else if (kind === 'out') takeOutflow(state, record, event, hash);
  else if (kind === 'own') takeFailure(state, record, event, hash);
  advance(record, event);
  checkFlight(state, record);
}
