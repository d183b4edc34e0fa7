// Rules that `simulate`, `fuzz` and `dev` check after every ledger. This file is never deployed.
import assert from 'node:assert/strict';
import { grossOf, isPaidTo, openBooks } from './src/runtime/money/invariants.js';

export { noCommandFails } from './src/runtime/invariants.js';
export {
  eachDepositIsJournalledOnce,
  eachPayoutBearsItsFees,
  eachPayoutIsPaidOnceToItsPayee,
  ownersAloneSpendTheirBalance,
  theAccountCoversAllThatIsOwed,
  theBooksAddUp,
} from './src/runtime/money/invariants.js';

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

export function aPayerTakesNothingBackEarly({ read, history }) {
  const { ledger, outputs } = history.at(-1);
  const escrows = [...openBooks(read).all('escrows').values()];
  for (const { user, data } of outputs.filter((output) => output.data?.refunded)) {
    const { id, owner, beneficiary, refundLedger } = escrows.find(
      (row) => row.id === data.refunded,
    );
    assert(data.to === owner, `Escrow ${id} was refunded to someone else.`);
    const isPayee =
      user === beneficiary || [...openBooks(read).all('links').values()].includes(user);
    assert(user !== owner || isPayee || ledger >= refundLedger, `Escrow ${id} was taken back.`);
  }
}
