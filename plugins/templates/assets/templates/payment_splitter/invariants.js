// Rules that `simulate`, `fuzz` and `dev` check after every ledger. This file is never deployed.
import assert from 'node:assert/strict';
import { isPaidTo, openBooks, total } from './src/runtime/money/invariants.js';

export { noCommandFails } from './src/runtime/invariants.js';
export {
  eachDepositIsJournalledOnce,
  eachPayoutBearsItsFees,
  eachPayoutIsPaidOnceToItsPayee,
  ownersAloneSpendTheirBalance,
  theAccountCoversAllThatIsOwed,
  theBooksAddUp,
} from './src/runtime/money/invariants.js';

export function aSplitAddsUpToTheDrop({ history }) {
  const { inputs, outputs } = history.at(-1);
  for (const { user, data } of outputs.filter((output) => output.data?.split)) {
    const shared = total(data.split.map(({ drops }) => drops));
    const isAsked = inputs.some(
      (input) => input.user === user && Number(input.data?.drops) === Number(shared),
    );
    assert(isAsked, `The shares add up to ${shared} drops, which is not what was sent.`);
  }
}

export function aShareStaysItsRecipients({ read }) {
  const { state, balances, payouts } = openBooks(read);
  assert(!state.recipients?.length || !balances.has('pool'), 'Money was left unsplit.');
  for (const payout of payouts.filter(({ from }) => from.startsWith('share:'))) {
    const isTheirs = payout.attempt > 1 || isPaidTo(payout, payout.from.slice('share:'.length));
    assert(isTheirs, `Payout ${payout.id} goes to someone else.`);
  }
}
