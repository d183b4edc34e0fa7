// Rules that `simulate`, `fuzz` and `dev` check after every ledger. This file is never deployed.
import assert from 'node:assert/strict';
import { grossOf, isPaidTo, openBooks, total } from './src/runtime/money/invariants.js';

export { noCommandFails } from './src/runtime/invariants.js';
export {
  eachDepositIsJournalledOnce,
  eachPayoutBearsItsFees,
  eachPayoutIsPaidOnceToItsPayee,
  ownersAloneSpendTheirBalance,
  theAccountCoversAllThatIsOwed,
  theBooksAddUp,
} from './src/runtime/money/invariants.js';

export function aStreamPaysNoMoreThanHasVested({ read, history }) {
  const { all, balances, payouts } = openBooks(read);
  for (const stream of all('streams').values()) {
    const { id, to, status, startLedger, durationLedgers } = stream;
    const [whole, claimed] = [BigInt(stream.total), BigInt(stream.claimed)];
    const elapsed = BigInt(Math.min(history.at(-1).ledger - startLedger, durationLedgers));
    assert(claimed * BigInt(durationLedgers) <= whole * elapsed, `Stream ${id} paid too soon.`);
    const held = BigInt(balances.get(`stream:${id}`) ?? 0);
    assert(held === (status === 'open' ? whole - claimed : 0n), `Stream ${id} holds ${held}.`);
    const paid = payouts.filter(({ from }) => from === `stream:${id}`);
    assert(total(paid.map(grossOf)) <= claimed, `Stream ${id} paid more than was claimed.`);
    const areTheirs = paid.every((payout) => payout.attempt > 1 || isPaidTo(payout, to));
    assert(areTheirs, `Stream ${id} paid someone else.`);
  }
}
