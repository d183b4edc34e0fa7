// Rules that `simulate`, `fuzz` and `dev` check after every ledger. This file is never deployed.
import assert from 'node:assert/strict';
import { grossOf, isPaidTo, LastLedger, openBooks } from './src/runtime/money/audit.js';

export { noCommandFails } from './src/runtime/invariants.js';
export * from './src/runtime/money/invariants.js';

export function anEscrowEndsOnce({ read }) {
  const { all, balances, payouts } = openBooks(read);
  for (const { id, status, amount, beneficiary } of all('escrows').values()) {
    const held = balances.get(`escrow:${id}`) ?? '0';
    assert(held === (status === 'open' ? amount : '0'), `Escrow ${id} is ${status}, with ${held}.`);
    const paid = payouts.filter(({ from }) => from === `escrow:${id}`);
    assert(paid.length <= (status === 'released' ? 1 : 0), `Escrow ${id} paid once too often.`);
    for (const payout of paid) {
      const isTheirs = payout.attempt > 1 || isPaidTo(payout, beneficiary);
      assert(isTheirs && grossOf(payout) === BigInt(amount), `Escrow ${id} paid on other terms.`);
    }
  }
}

export function anEscrowEndsOnItsTerms(world) {
  const last = new LastLedger(world);
  for (const [escrow, was] of last.changed('escrows')) {
    const { id, status, owner, beneficiary, arbiter, amount } = escrow;
    const isPayee = (user) => last.speaksFor(user, beneficiary);
    const isArbiter = (user) =>
      user === arbiter && (escrow.isArbiterAccepted || last.mayBeAdmin(user));
    assert((was?.status ?? 'open') === 'open', `Escrow ${id} had ended, and has changed.`);
    assert(arbiter !== owner, `Escrow ${id} has its payer for an arbiter.`);
    if (escrow.isArbiterAccepted && !was?.isArbiterAccepted) {
      const isAccepted = last.sendersOf('accept-arbiter').some(isPayee);
      assert(isAccepted, `The beneficiary of escrow ${id} has not accepted its arbiter.`);
    }
    if (status === 'released') {
      const mayRelease = (user) =>
        last.number >= escrow.releaseLedger || user === owner || isArbiter(user);
      assert(last.sendersOf('release').some(mayRelease), `Escrow ${id} was released too soon.`);
      last.assertPaid(`escrow:${id}`, beneficiary, BigInt(amount));
    }
    if (status === 'refunded') {
      const mayRefund = (user) =>
        isPayee(user) || isArbiter(user) || (user === owner && last.number >= escrow.refundLedger);
      assert(last.sendersOf('refund').some(mayRefund), `Escrow ${id} was taken back.`);
      last.assertPaid(`escrow:${id}`, owner, BigInt(amount));
    }
  }
}
