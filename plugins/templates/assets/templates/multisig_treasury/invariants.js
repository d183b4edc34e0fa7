// Rules that `simulate`, `fuzz` and `dev` check after every ledger. This file is never deployed.
import assert from 'node:assert/strict';
import { grossOf, isPaidTo, LastLedger, openBooks } from './src/runtime/money/audit.js';

export { noCommandFails } from './src/runtime/invariants.js';
export * from './src/runtime/money/invariants.js';

export function onlyWhatEnoughSignersApprovedIsPaid({ read }) {
  const { all, payouts, ledger } = openBooks(read);
  const proposals = [...all('proposals').values()];
  for (const payout of payouts.filter((each) => each.ledger === ledger)) {
    const proposal = proposals.find(({ payoutId }) => payoutId === payout.id);
    assert(proposal, `Payout ${payout.id} has no proposal.`);
    const { id, approvers, threshold, destination, drops } = proposal;
    assert(new Set(approvers).size >= threshold, `Proposal ${id} paid with too few approvals.`);
    const isAsApproved = isPaidTo(payout, destination) && grossOf(payout) === BigInt(drops);
    assert(isAsApproved, `Proposal ${id} paid on other terms.`);
  }
}

export function onlySignersApprove(world) {
  const last = new LastLedger(world);
  const [now, was] = [last.now.state, last.was.state];
  const changes = last.changed('proposals');
  const senders = last.sendersOf('propose', 'propose-signers', 'approve');
  const isSameList = String([now.signers, now.threshold]) === String([was.signers, was.threshold]);
  for (const [{ id, approvers, status, lastLedger }, before] of changes) {
    assert((before?.status ?? 'open') === 'open', `Proposal ${id} had ended, and has changed.`);
    const added = approvers.filter((key) => !before?.approvers.includes(key));
    const areSent = added.every((key) => senders.includes(key));
    assert(areSent, `Proposal ${id} has an approval that nobody sent.`);
    if (status !== 'executed') continue;
    assert(last.number <= lastLedger, `Proposal ${id} passed after it had expired.`);
    // Within one ledger, the list may have changed before or after the approval.
    if (!isSameList && last.done.length > 1) continue;
    const count = was.signers.filter((key) => approvers.includes(key)).length;
    assert(count >= was.threshold, `Proposal ${id} passed with ${count} of its signers.`);
  }
  last.assertAdminSent('init');
  const isVoted = changes.some(([{ status, newSigners }]) => status === 'executed' && newSigners);
  const isRecovered = last.number >= was.recovery?.ledger;
  const isAllowed = isSameList || was.signers.length === 0 || isVoted || isRecovered;
  assert(isAllowed, 'The signers changed without their approval.');
}

export function aFailedPayoutCannotGoAgain({ read }) {
  return openBooks(read).payouts.every(({ status }) => status !== 'failed');
}
