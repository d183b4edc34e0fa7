// Rules that `simulate`, `fuzz` and `dev` check after every ledger. This file is never deployed.
import assert from 'node:assert/strict';
import { grossOf, openBooks, total } from './src/runtime/money/invariants.js';

export { noCommandFails } from './src/runtime/invariants.js';
export {
  eachDepositIsJournalledOnce,
  eachPayoutBearsItsFees,
  eachPayoutIsPaidOnceToItsPayee,
  ownersAloneSpendTheirBalance,
  theAccountCoversAllThatIsOwed,
  theBooksAddUp,
} from './src/runtime/money/invariants.js';

export function nobodyPaysMoreThanTheyAgreed({ history }) {
  const { inputs, outputs } = history.at(-1);
  for (const { user, data } of outputs.filter((output) => output.data?.subscribed)) {
    const asked = inputs.filter((input) => input.user === user && input.data?.cmd === 'subscribe');
    const isAgreed = asked.some(({ data: { maxDrops } }) => !maxDrops || maxDrops >= +data.paid);
    assert(isAgreed, `${data.paid} drops is more than the buyer agreed to.`);
  }
}

export function theRevenueIsWhatBuyersWereTold({ read, history }) {
  const { balances, payouts } = openBooks(read);
  const since = history[0].ledger;
  const told = history.flatMap(({ outputs }) => outputs.filter(({ data }) => data?.subscribed));
  const collected = payouts.filter(
    ({ from, status }) => from === 'revenue' && status !== 'returned',
  );
  const taken = total([balances.get('revenue'), ...collected.map(grossOf)]);
  // A history that begins on a filled state does not show every sale.
  assert(
    since > 1 || taken <= total(told.map(({ data }) => data.paid)),
    'A buyer was overcharged.',
  );
}
