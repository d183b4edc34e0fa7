// As much of Xahau as a contract that holds money meets. Nothing is final until a ledger closes.
import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { decode } from 'ripple-binary-codec';
import { applyTransaction, toHex } from './apply.js';
import { feeFor, localFault, refusal } from './checks.js';
import type { Forced, Ledger, Pending, Transaction } from './types.js';

const FIRST_LEDGER = 5000;
const TRANSACTION_PREFIX = '54584E00';

export type Fields = Pick<Transaction, 'Account'> & Partial<Transaction>;

const hashOf = (blob: string): string =>
  createHash('sha512')
    .update(TRANSACTION_PREFIX + blob, 'hex')
    .digest('hex')
    .slice(0, 64)
    .toUpperCase();

export const createLedger = (networkId: number): Ledger => ({
  ...{ networkId, index: FIRST_LEDGER, load: 1 },
  ...{ accounts: {}, history: [], pending: [] },
});

export const enqueue = (ledger: Ledger, ...added: readonly Pending[]): Ledger =>
  added.length === 0 ? ledger : { ...ledger, pending: [...ledger.pending, ...added] };

/** Queues a transaction from an account's own wallet, which fills in the rest and is trusted. */
export function send(ledger: Ledger, fields: Fields, forced: Forced = {}): Ledger {
  const unpriced = { TransactionType: 'Payment', NetworkID: ledger.networkId, Fee: '0', ...fields };
  const tx = { ...unpriced, Fee: fields.Fee ?? String(feeFor(ledger, unpriced)) };
  const hash = hashOf(toHex(`${ledger.index}/${ledger.pending.length}`));
  return enqueue(ledger, { tx, hash, forced });
}

type Decoded = Pending & { fault?: string };
// Every node submits the same blob, and checking its signatures takes milliseconds.
const decoded = new LRUCache<string, Decoded>({ max: 1000 });

/** A signed transaction, and what is wrong with it whatever the ledger holds. Throws for junk. */
export function decodeSigned(blob: string): Decoded {
  let known = decoded.get(blob);
  if (!known) {
    const tx = decode(blob) as unknown as Transaction;
    known = { tx, hash: hashOf(blob), fault: localFault(tx) };
    decoded.set(blob, known);
  }
  return known;
}

/** Validates what is pending, and then closes the rest of `count` ledgers empty. */
export function close(before: Ledger, count = 1): Ledger {
  if (count === 0) return before;
  let ledger = before;
  const index = before.index + 1;
  for (const pending of before.pending) {
    const sender = ledger.accounts[pending.tx.Account];
    const isKeptOut = pending.forced
      ? !sender || (pending.tx.TicketSequence !== undefined && !sender.tickets)
      : refusal(ledger, pending.tx);
    if (isKeptOut) continue;
    const place = ledger.history.length - before.history.length;
    const { accounts, entry } = applyTransaction(ledger.accounts, pending, { index, place });
    ledger = { ...ledger, accounts, history: [...ledger.history, entry] };
  }
  return { ...ledger, index: before.index + count, pending: [] };
}
