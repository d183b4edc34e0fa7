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

export function onlyWhatEnoughSignersApprovedIsPaid({ read, history }) {
  const { all, payouts } = openBooks(read);
  const proposals = [...all('proposals').values()];
  for (const payout of payouts.filter(({ ledger }) => ledger === history.at(-1).ledger)) {
    const proposal = proposals.find(({ payoutId }) => payoutId === payout.id);
    assert(proposal, `Payout ${payout.id} has no proposal.`);
    const { id, approvers, threshold, destination, drops } = proposal;
    assert(new Set(approvers).size >= threshold, `Proposal ${id} paid with too few approvals.`);
    const isAsApproved = isPaidTo(payout, destination) && grossOf(payout) === BigInt(drops);
    assert(isAsApproved, `Proposal ${id} paid on other terms.`);
  }
}

export function aFailedPayoutCannotGoAgain({ read }) {
  return openBooks(read).payouts.every(({ status }) => status !== 'failed');
}
