// The journal of what came in, and whose each address and destination tag is.
import { ensure } from '../errors.js';
import { storeOf } from '../storage/owner.js';
import type { Collection } from '../storage/store.js';
import { addTo, credit, POOL } from './accounts.js';
import { decodeAddress, partyOf, type Target } from './address.js';
import type { Deposit, MoneyState } from './types.js';

export interface Inflow {
  txHash: string;
  drops: bigint;
  reserved?: string;
  tag?: number;
  /** The public key that a memo names. */
  user?: string;
  from?: Target;
  ledger?: number;
}

export function depositsOf(state: MoneyState): Collection<Deposit> {
  return storeOf(state).collection('deposits');
}

export function tagsOf(state: MoneyState): Collection<string> {
  return storeOf(state).collection('tags');
}

/** By party, the public key that has shown on Xahau that it speaks for it. */
export function linksOf(state: MoneyState): Collection<string> {
  return storeOf(state).collection('links');
}

/** Whether `caller` is this payee: the same public key, or the one linked to the address. */
export function speaksFor(state: MoneyState, caller: string, payee: string | Target): boolean {
  'reads state';
  const target = typeof payee === 'string' ? decodeAddress(payee) : payee;
  return caller === (target ? linksOf(state).get(partyOf(target)) : payee);
}

/** Tags come from the key, so they are sparse: a mistyped one seldom names a stranger. */
export function claimTag(state: MoneyState, key: string): number {
  const tags = tagsOf(state);
  let tag = Number.parseInt(key.slice(2, 10), 16);
  while ((tags.get(String(tag)) ?? key) !== key) tag = (tag + 1) >>> 0;
  tags.set(String(tag), key);
  return tag;
}

/** Where a deposit waits for its sender. A pool that the contract spends would not keep it. */
export function lostAndFound({ money }: MoneyState): string {
  return money.ownsPool ? 'unclaimed' : POOL;
}

function placeOf(state: MoneyState, { tag, user, from }: Inflow): [string, Deposit['status']] {
  const { hasUserAccounts, ownsPool } = state.money;
  if (!hasUserAccounts) return [POOL, 'credited'];
  const named = tagsOf(state).get(String(tag)) ?? user;
  if (named) return [named, 'credited'];
  const isForPool = from === undefined || (ownsPool && tag === undefined);
  return isForPool ? [POOL, 'credited'] : [lostAndFound(state), 'unclaimed'];
}

/** Gives the account credited, or undefined if the payment is in the journal already. */
export function creditDeposit(state: MoneyState, inflow: Inflow): string | undefined {
  const { txHash, drops, reserved, from, tag, ledger } = inflow;
  if (depositsOf(state).has(txHash)) return undefined;
  const [account, status] = placeOf(state, inflow);
  depositsOf(state).set(txHash, {
    drops: String(drops),
    reserved,
    account,
    from,
    tag,
    ledger,
    status,
  });
  addTo(state, 'received', drops);
  if (status === 'unclaimed') addTo(state, 'unclaimed', drops);
  credit(state, account, drops);
  return account;
}

export function getDeposit(state: MoneyState, txHash: string): Deposit {
  const deposit = depositsOf(state).get(txHash);
  ensure(deposit, 'not-found', 'No payment with that hash is in the journal yet.');
  return deposit;
}

/** Closes an unclaimed deposit. The caller moves its money out of `lostAndFound`. */
export function takeUnclaimed(
  state: MoneyState,
  txHash: string,
  status: 'claimed' | 'returned',
): { drops: bigint; from: Target } {
  const deposit = getDeposit(state, txHash);
  const { from, drops = '0' } = deposit;
  const reason = `That payment is ${deposit.status}.`;
  ensure(deposit.status === 'unclaimed' && from, 'wrong-status', reason);
  deposit.status = status;
  addTo(state, 'unclaimed', -BigInt(drops));
  return { drops: BigInt(drops), from };
}
