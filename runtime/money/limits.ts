// What may be promised and asked for. Each refusal comes before any money has moved.
import { ensure } from '../errors.js';
import { check, isPublicKey } from '../fields.js';
import { MAX_DROPS } from '../money-fields.js';
import { decodeAddress, type Target } from './address.js';
import { countUnpaid } from './queue.js';
import type { MoneyState, MoneyStep } from './types.js';

const ACCOUNT_ZERO = 'rrrrrrrrrrrrrrrrrrrrrhoLvTp';
const MAX_PAYOUTS_PER_ACCOUNT = 25;
/** A payout bears its network fee, so one much smaller than this would be all fee. */
const MIN_SETTLED_DROPS = 1000n;

export function smallestPayout({ state, config }: MoneyStep): bigint {
  const floor = state.money.terms ? MIN_SETTLED_DROPS : 1n;
  return config.minPayoutDrops > floor ? config.minPayoutDrops : floor;
}

export function largestPayout({ money }: MoneyState): bigint {
  const limit = BigInt(money.terms?.maxPayoutDrops ?? MAX_DROPS);
  return limit < MAX_DROPS ? limit : MAX_DROPS;
}

/** Why the account on Xahau could never make this payment, if it could not. */
export function whyUnpayable(
  state: MoneyState,
  { destination }: Target,
  drops: bigint,
): string | undefined {
  const { account, onlyPayee = destination } = state.money.terms ?? {};
  if (destination === ACCOUNT_ZERO) return 'account zero cannot be paid';
  if (destination === account) return 'the account cannot pay itself';
  if (destination !== onlyPayee) return `the guardrail lets only ${onlyPayee} be paid`;
  const most = largestPayout(state);
  return drops > most ? `one payment may carry up to ${most} drops` : undefined;
}

export function refuseDust(step: MoneyStep, drops: bigint): void {
  const least = smallestPayout(step);
  ensure(drops >= least, 'too-small', `The smallest payout is ${least} drops.`);
}

/** Call this before you promise `drops` to `to`, an address or a public key. */
export function requirePayable(step: MoneyStep, to: string, drops: bigint): void {
  if (isPublicKey(to)) return;
  refuseDust(step, drops);
  const reason = whyUnpayable(step.state, decodeAddress(to) as Target, drops);
  ensure(!reason, 'unpayable', `That could never be paid: ${reason}.`);
}

/** Call this before you take on anything new. What is promised already goes on. */
export function requireOpen({ state: { money } }: MoneyStep): void {
  const reason = `The contract is ${money.mode}, and takes on nothing new. Money can still be taken out.`;
  ensure(money.mode === 'open', money.mode, reason);
}

/** Keeps money from being locked for longer than the deployment is meant to live. */
export function limitPromise(most: number, ledgers: number, name: string): void {
  check(ledgers <= most, name, `within ${most} ledgers from now (maxPromiseLedgers)`);
}

export function canQueueFrom(state: MoneyState, account: string): boolean {
  return countUnpaid(state, account) < MAX_PAYOUTS_PER_ACCOUNT;
}

export function limitPayoutsFrom({ state }: MoneyStep, account: string): void {
  ensure(
    canQueueFrom(state, account),
    'limit',
    `${MAX_PAYOUTS_PER_ACCOUNT} earlier payouts are still unpaid. Try again once they settle.`,
  );
}
