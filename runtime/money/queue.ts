// Where payouts are kept. A status changes only through setStatus, which keeps the indexes true.
import { ensure } from '../errors.js';
import { MAX_DROPS } from '../money-fields.js';
import { storeOf } from '../storage/owner.js';
import { numberKey, type Collection, type Range } from '../storage/store.js';
import { partyOf } from './address.js';
import type { MoneyState, Payout, PayoutStatus } from './types.js';

const UNPAID: PayoutStatus[] = ['queued', 'sending', 'failed'];
/** Past this length, every second turn goes to the largest payout, so dust cannot hold it up. */
const LONG_QUEUE = 25;
const SIZE_DIGITS = 18;

export function payoutsOf(state: MoneyState): Collection<Payout> {
  return storeOf(state).collection('payouts');
}

function indexOf(state: MoneyState): Collection<number> {
  return storeOf(state).collection('payout-index');
}

/** For each unpaid payout, its keys in the index. */
function filingOf(state: MoneyState): Collection<string[]> {
  return storeOf(state).collection('unpaid-payouts');
}

function keysFor({ money }: MoneyState, payout: Payout): string[] {
  const prefixes = ['unpaid', `from/${payout.from}`, `to/${partyOf(payout)}`];
  if (payout.status === 'queued') {
    const rank = String(MAX_DROPS - BigInt(payout.drops));
    prefixes.push(`place/${numberKey(money.nextPlace)}`, `size/${rank.padStart(SIZE_DIGITS, '0')}`);
    money.nextPlace += 1;
  }
  return prefixes.map((prefix) => `${prefix}/${numberKey(payout.id)}`);
}

/** Saves the payout. One that becomes `queued` goes to the back. */
export function setStatus(state: MoneyState, payout: Payout, status: PayoutStatus): void {
  'writes state';
  const [key, index, filing] = [numberKey(payout.id), indexOf(state), filingOf(state)];
  for (const old of filing.get(key) ?? []) index.delete(old);
  filing.delete(key);
  payout.status = status;
  payoutsOf(state).set(key, payout);
  if (!UNPAID.includes(status)) return;
  const keys = keysFor(state, payout);
  for (const added of keys) index.set(added, payout.id);
  filing.set(key, keys);
}

export function findPayout(state: MoneyState, id: number): Payout | undefined {
  'reads state';
  return payoutsOf(state).get(numberKey(id));
}

export function isUnpaid({ status }: Payout): boolean {
  return UNPAID.includes(status);
}

export function getPayout(state: MoneyState, id: number, statuses: string[] = UNPAID): Payout {
  const payout = findPayout(state, id);
  ensure(payout && isUnpaid(payout), 'not-found', `There is no unpaid payout ${id}.`);
  ensure(statuses.includes(payout.status), 'wrong-status', `Payout ${id} is ${payout.status}.`);
  return payout;
}

function listed(state: MoneyState, range: Range): Payout[] {
  'reads state';
  return indexOf(state)
    .list(range)
    .map(([, id]) => getPayout(state, id));
}

function countOf(state: MoneyState, prefix: string): number {
  'reads state';
  return indexOf(state).rank(`${prefix}~`) - indexOf(state).rank(prefix);
}

export function countUnpaid(state: MoneyState, from?: string): number {
  return countOf(state, from === undefined ? 'unpaid/' : `from/${from}/`);
}

export function unpaidFrom(state: MoneyState, fromId: number, limit: number): Payout[] {
  return listed(state, { prefix: 'unpaid/', after: `unpaid/${numberKey(fromId - 1)}`, limit });
}

export function unpaidTo(state: MoneyState, party: string): Payout[] {
  return listed(state, { prefix: `to/${party}/` });
}

export function nextPayout(state: MoneyState, turn: number): Payout | undefined {
  const isBySize = turn % 2 === 1 && countOf(state, 'place/') > LONG_QUEUE;
  return listed(state, { prefix: isBySize ? 'size/' : 'place/', limit: 1 })[0];
}
