// Balances. An account is a user's public key, a name of the contract's own such as "revenue", or
// "kind:id" for money that is promised to someone, such as "escrow:1".
import { ensure } from '../errors.js';
import { isPublicKey } from '../fields.js';
import { storeOf } from '../storage/owner.js';
import type { Collection } from '../storage/store.js';
import type { Books, MoneyState } from './types.js';

export const BOOKS_VERSION = 2;
/** Holds the deposits that name no user. */
export const POOL = 'pool';
/** Holds the fees. Nothing pays out of it: it is what the network took, or may take. */
export const FEES = 'fees';

type Total = 'received' | 'held' | 'queued' | 'paid' | 'unclaimed';

export function createBooks(options: Pick<Books, 'hasUserAccounts' | 'ownsPool'>): Books {
  return {
    version: BOOKS_VERSION,
    ...options,
    received: '0',
    held: '0',
    queued: '0',
    paid: '0',
    unclaimed: '0',
    nextPayoutId: 1,
    nextPlace: 1,
    mode: 'open',
  };
}

export function sum(amounts: readonly (string | number | bigint | undefined)[]): bigint {
  return amounts.reduce<bigint>((total, amount) => total + BigInt(amount ?? 0), 0n);
}

export function addTo({ money }: MoneyState, total: Total, drops: bigint): void {
  money[total] = String(BigInt(money[total]) + drops);
}

export function totalsOf({ money }: MoneyState): Record<Exclude<Total, 'unclaimed'>, string> {
  const { received, held, queued, paid } = money;
  return { received, held, queued, paid };
}

/** Runs after every change, so a bug that would make or lose money is undone and never saved. */
export function checkBooks({ money: { received, held, queued, paid } }: MoneyState): void {
  if (BigInt(received) !== sum([held, queued, paid])) throw new Error('The books do not balance.');
}

function balances(state: MoneyState): Collection<string> {
  return storeOf(state).collection('balances');
}

export function balanceOf(state: MoneyState, account: string): bigint {
  'reads state';
  return BigInt(balances(state).get(account) ?? 0);
}

/** All that the account on Xahau must be able to pay. */
export function owedBy(state: MoneyState): bigint {
  return sum([state.money.held, state.money.queued]) - balanceOf(state, FEES);
}

export function credit(state: MoneyState, account: string, drops: bigint): void {
  'writes state';
  const balance = balanceOf(state, account) + drops;
  if (balance === 0n) balances(state).delete(account);
  else balances(state).set(account, String(balance));
  addTo(state, 'held', drops);
}

export function debit(state: MoneyState, account: string, drops: bigint): void {
  'writes state';
  if (drops < 0n) throw new Error('An amount cannot be negative.');
  const balance = balanceOf(state, account);
  ensure(
    balance >= drops,
    'insufficient-funds',
    `This needs ${drops} drops, and ${isPublicKey(account) ? 'your balance' : account} has ` +
      `${balance}. Credit comes only from an attested payment: see "Money" in the README.`,
  );
  credit(state, account, -drops);
}

export function transfer(state: MoneyState, from: string, to: string, drops: bigint): void {
  'writes state';
  debit(state, from, drops);
  credit(state, to, drops);
}
