// Rules that `simulate`, `fuzz` and `dev` check after every ledger. This file is never deployed.
import assert from 'node:assert/strict';
import { LastLedger, settingsIn } from './src/runtime/money/audit.js';

export { noCommandFails } from './src/runtime/invariants.js';
export * from './src/runtime/money/invariants.js';

export function nobodyPaysMoreThanTheyAgreed({ history }) {
  const { inputs, outputs } = history.at(-1);
  for (const { user, data } of outputs.filter((output) => output.data?.subscribed)) {
    const asked = inputs.filter((input) => input.user === user && input.data?.cmd === 'subscribe');
    const isAgreed = asked.some(({ data: { maxDrops } }) => !maxDrops || maxDrops >= +data.paid);
    assert(isAgreed, `${data.paid} drops is more than the buyer agreed to.`);
  }
}

export function aBuyerGetsWhatTheyPayFor(world) {
  const last = new LastLedger(world);
  last.assertAdminSent('collect');
  const settings = settingsIn(world.read);
  for (const [expiry, was = 0, buyer] of last.changed('expiries')) {
    assert(last.sendersOf('subscribe').includes(buyer), `${buyer} got access without buying it.`);
    // Several commands in one ledger cannot be told apart.
    if (last.done.length > 1) continue;
    const paid = BigInt(last.done[0].data.paid);
    assert(
      last.gainOf(buyer) === -paid,
      `The buyer was told ${paid} drops, and charged otherwise.`,
    );
    assert(last.gainOf('revenue') === paid, `The revenue did not get the ${paid} drops.`);
    const { priceDrops, periodLedgers } = settings;
    const bought = BigInt(expiry - Math.max(was, last.number));
    const isUnknown = !priceDrops || !periodLedgers;
    const isFair = isUnknown || paid * BigInt(periodLedgers) === bought * BigInt(priceDrops);
    assert(isFair, `${bought} ledgers of access cost ${paid} drops.`);
  }
}
