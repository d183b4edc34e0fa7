// A payout's life: queued -> sending -> paid, or failed -> queued again or returned.
import { ensure } from '../errors.js';
import { isPublicKey } from '../fields.js';
import { MAX_DROPS } from '../money-fields.js';
import { addTo, balanceOf, credit, debit, FEES, POOL, sum, transfer } from './accounts.js';
import { decodeAddress, type Target } from './address.js';
import { setStatus } from './queue.js';
import type { MoneyState, MoneyStep, Payout } from './types.js';

export interface Payment {
  from: string;
  /** An address. For `pay`, also a public key. */
  to: string | Target;
  drops: bigint;
  /** Whoever funded `from`, for the record. */
  owner?: string;
  /** A user who asks for the payout on the payee's behalf, and so bears its fees. */
  sponsor?: string;
}

export type Receipt = Pick<Payout, 'id' | 'destination' | 'tag' | 'drops' | 'fee'>;

const least = (a: bigint, b: bigint): bigint => (a < b ? a : b);
const advanceOf = ({ id }: Payout): string => `advance:${id}`;

function takeFee(state: MoneyState, payout: Payout, drops: bigint): void {
  if (drops === 0n) return;
  payout.drops = String(BigInt(payout.drops) - drops);
  payout.fee = String(sum([payout.fee, drops]));
  addTo(state, 'queued', -drops);
  credit(state, FEES, drops);
}

/** Gives the payout as replies show it. */
export function queuePayout({ state, config, ledger }: MoneyStep, payment: Payment): Receipt {
  const { from, to, drops, owner = from } = payment;
  const target = typeof to === 'string' ? decodeAddress(to) : to;
  if (!target || drops === 0n) throw new Error('A payout needs an address and an amount.');
  ensure(drops <= MAX_DROPS, 'limit', 'That is more than one payment can carry.');
  debit(state, from, drops);
  addTo(state, 'queued', drops);
  const receipt: Receipt = { id: state.money.nextPayoutId, ...target, drops: String(drops) };
  const payout: Payout = { ...receipt, status: 'queued', attempt: 1, from, owner, ledger };
  state.money.nextPayoutId += 1;

  const { terms } = state.money;
  if (payment.sponsor && terms) {
    payout.sponsor = payment.sponsor;
    transfer(state, payment.sponsor, FEES, config.payoutFeeDrops);
    transfer(state, payment.sponsor, advanceOf(payout), BigInt(terms.maxFeeDrops));
  } else {
    // A last instalment may be smaller than the fee, and a payment needs at least one drop.
    takeFee(state, payout, least(config.payoutFeeDrops, drops - 1n));
  }
  setStatus(state, payout, 'queued');
  return { ...receipt, drops: payout.drops, ...(payout.fee && { fee: payout.fee }) };
}

/** Pays an address through the queue, or credits a public key at once. Gives the payout, if any. */
export function pay(step: MoneyStep, payment: Payment): Receipt | undefined {
  const { from, to, drops } = payment;
  if (typeof to !== 'string' || !isPublicKey(to)) return queuePayout(step, payment);
  transfer(step.state, from, to, drops);
  return undefined;
}

/** What the payee gets from a payment with this network fee. It may be nothing, or less. */
export function amountAfter(state: MoneyState, payout: Payout, fee: bigint): bigint {
  'reads state';
  const cover = sum([balanceOf(state, advanceOf(payout)), payout.fee]) - sum([payout.spent]);
  return BigInt(payout.drops) - (fee - least(fee, cover));
}

/** Books a fee that the network took: to the sponsor, then to what was withheld, then the payee. */
export function chargeFee(state: MoneyState, payout: Payout, fee: bigint): void {
  'writes state';
  takeFee(state, payout, BigInt(payout.drops) - amountAfter(state, payout, fee));
  const sponsored = least(fee, balanceOf(state, advanceOf(payout)));
  transfer(state, advanceOf(payout), FEES, sponsored);
  payout.spent = String(sum([payout.spent, fee - sponsored]));
}

function releaseAdvance(state: MoneyState, payout: Payout): void {
  const advance = advanceOf(payout);
  if (payout.sponsor) transfer(state, advance, payout.sponsor, balanceOf(state, advance));
}

function close(state: MoneyState, payout: Payout, status: 'paid' | 'returned'): void {
  'writes state';
  releaseAdvance(state, payout);
  addTo(state, 'queued', -BigInt(payout.drops));
  setStatus(state, payout, status);
}

export function markPaid(state: MoneyState, payout: Payout, txHash: string): void {
  payout.txHash = txHash;
  addTo(state, 'paid', BigInt(payout.drops));
  close(state, payout, 'paid');
}

/** Takes a smaller payment off what is still owed. */
export function markPartlyPaid(state: MoneyState, payout: Payout, drops: bigint): void {
  payout.drops = String(BigInt(payout.drops) - drops);
  payout.prepaid = String(sum([payout.prepaid, drops]));
  addTo(state, 'queued', -drops);
  addTo(state, 'paid', drops);
}

export function returnPayout(state: MoneyState, payout: Payout, account: string): void {
  credit(state, account, BigInt(payout.drops));
  close(state, payout, 'returned');
}

/** Money that was promised to the payee is theirs, whether or not the payment goes through. */
export function isPayees({ from }: Payout): boolean {
  return from.includes(':');
}

/**
 * The money stays reserved until the payout is retried or returned. But a common pool gets it back
 * at once: those who spend the pool will decide again, and a retry would then pay a second time.
 */
export function markFailed(state: MoneyState, payout: Payout, failure: string): void {
  'writes state';
  payout.failure = failure;
  releaseAdvance(state, payout);
  if (payout.from === POOL && !state.money.hasUserAccounts) returnPayout(state, payout, POOL);
  else setStatus(state, payout, 'failed');
}

export function retryPayout(state: MoneyState, payout: Payout): void {
  payout.attempt += 1;
  delete payout.failure;
  setStatus(state, payout, 'queued');
}
