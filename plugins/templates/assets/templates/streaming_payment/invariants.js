// Rules that `simulate`, `fuzz` and `dev` check after every ledger. This file is never deployed.
import assert from 'node:assert/strict';
import { grossOf, isPaidTo, LastLedger, openBooks, total } from './src/runtime/money/audit.js';

export { noCommandFails } from './src/runtime/invariants.js';
export * from './src/runtime/money/invariants.js';

export function aStreamPaysNoMoreThanHasVested({ read }) {
  const { all, balances, payouts, ledger } = openBooks(read);
  for (const stream of all('streams').values()) {
    const { id, to, status, startLedger, durationLedgers } = stream;
    const [whole, claimed] = [BigInt(stream.total), BigInt(stream.claimed)];
    const elapsed = BigInt(Math.min(ledger - startLedger, durationLedgers));
    assert(claimed * BigInt(durationLedgers) <= whole * elapsed, `Stream ${id} paid too soon.`);
    const held = BigInt(balances.get(`stream:${id}`) ?? 0);
    assert(held === (status === 'open' ? whole - claimed : 0n), `Stream ${id} holds ${held}.`);
    const paid = payouts.filter(({ from }) => from === `stream:${id}`);
    assert(total(paid.map(grossOf)) <= claimed, `Stream ${id} paid more than was claimed.`);
    const areTheirs = paid.every((payout) => payout.attempt > 1 || isPaidTo(payout, to));
    assert(areTheirs, `Stream ${id} paid someone else.`);
  }
}

export function aStreamPaysAllThatHasVested(world) {
  const last = new LastLedger(world);
  for (const [stream, was] of last.changed('streams')) {
    const { id, to, owner, status, startLedger, durationLedgers } = stream;
    const [whole, claimed] = [BigInt(stream.total), BigInt(stream.claimed)];
    assert((was?.status ?? 'open') === 'open', `Stream ${id} had ended, and has changed.`);
    assert(was || startLedger === last.number, `Stream ${id} starts in another ledger.`);
    const elapsed = BigInt(Math.min(last.number - startLedger, durationLedgers));
    const vested = (whole * elapsed) / BigInt(durationLedgers);
    assert(claimed === vested, `Stream ${id} has paid ${claimed} drops of ${vested} vested.`);
    const paid = claimed - BigInt(was?.claimed ?? 0);
    if (paid > 0n) last.assertPaid(`stream:${id}`, to, paid);
    if (status !== 'cancelled') continue;
    const isAllowed = stream.cancellable && last.sendersOf('cancel').includes(owner);
    assert(isAllowed, `Stream ${id} was cancelled against its terms.`);
    last.assertPaid(`stream:${id}`, owner, whole - claimed);
  }
}
