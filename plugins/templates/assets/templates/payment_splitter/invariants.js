// Rules that `simulate`, `fuzz` and `dev` check after every ledger. This file is never deployed.
import assert from 'node:assert/strict';
import {
  grossOf,
  isPaidTo,
  isUserKey,
  LastLedger,
  openBooks,
  total,
} from './src/runtime/money/audit.js';

export { noCommandFails } from './src/runtime/invariants.js';
export * from './src/runtime/money/invariants.js';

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

export function eachRecipientGetsTheirShare(world) {
  const last = new LastLedger(world);
  last.assertAdminSent('set-recipients');
  const { recipients = [] } = last.was.state;
  // Another command may have changed the list, or spent a share.
  const [reply, other] = last.done;
  if (other || (reply && reply.data.cmd !== 'deposit') || last.was === last.now) return;
  const fromUser = reply ? total(reply.data.split?.map(({ drops }) => drops) ?? []) : 0n;
  const amounts = [last.depositedTo('pool'), fromUser];
  const weights = total(recipients.map(({ weight }) => weight));
  // A request that is sent again gets its old reply, and moves nothing.
  if (reply && last.gainOf(reply.user) >= 0n) return;
  for (const { addr, weight } of recipients.filter((each) => each.addr !== reply?.user)) {
    const account = isUserKey(addr) ? addr : `share:${addr}`;
    const got = last.gainOf(account) + total(last.queuedFrom(account).map(grossOf));
    const due = total(amounts.map((drops) => (drops * BigInt(weight)) / weights));
    assert(got >= due, `${addr} was due ${due} drops, and got ${got}.`);
  }
}
