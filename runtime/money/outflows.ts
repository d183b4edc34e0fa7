// The journal of what went out. State can be restored and the master key can pay, so the ledger is
// the record: each payment on it is booked to an obligation, or stops all payouts until it is.
import { storeOf } from '../storage/owner.js';
import type { Collection } from '../storage/store.js';
import { partyOf } from './address.js';
import { amountAfter, chargeFee, markPaid } from './payouts.js';
import { unpaidTo } from './queue.js';
import type { MoneyState, Outflow, Payout } from './types.js';

export function outflowsOf(state: MoneyState): Collection<Outflow> {
  return storeOf(state).collection('outflows');
}

export function unexplainedOf(state: MoneyState): Collection<Outflow> {
  return storeOf(state).collection('unexplained');
}

export function explain(state: MoneyState, txHash: string, outflow: Outflow): void {
  'writes state';
  unexplainedOf(state).delete(txHash);
  outflowsOf(state).set(txHash, outflow);
}

/** Whether this is the payout as the cluster sends it: less the fee that it bears. */
export function isNetOf(state: MoneyState, payout: Payout, { drops, fee }: Outflow): boolean {
  return amountAfter(state, payout, BigInt(fee)) === BigInt(drops);
}

export function settle(state: MoneyState, payout: Payout, txHash: string, outflow: Outflow): void {
  'writes state';
  // Whoever paid it in full has chosen to bear the fee.
  if (isNetOf(state, payout, outflow)) chargeFee(state, payout, BigInt(outflow.fee));
  markPaid(state, payout, txHash);
  explain(state, txHash, { ...outflow, payoutId: payout.id });
}

/**
 * Books the outflow to an unpaid payout with its payee and its amount, if there is one. Payouts
 * that are alike in both can stand for each other, so no id or other optional field is needed.
 */
export function match(state: MoneyState, txHash: string, outflow: Outflow): boolean {
  const { destination, tag, drops, isMultisigned } = outflow;
  // The cluster always takes the fee off, so only a person's payment can be for the full amount.
  const alike = (destination ? unpaidTo(state, partyOf({ destination, tag })) : []).filter(
    (payout) => isNetOf(state, payout, outflow) || (!isMultisigned && payout.drops === drops),
  );
  const payout = alike.find(({ status }) => status === 'sending') ?? alike[0];
  if (payout) settle(state, payout, txHash, outflow);
  return payout !== undefined;
}

/** After a restore, an obligation can come back later than its payment is seen. */
export function matchUnexplained(state: MoneyState): void {
  for (const [txHash, outflow] of unexplainedOf(state).list()) match(state, txHash, outflow);
}
