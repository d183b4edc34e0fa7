// Seeded runs of deposits, withdrawals, server faults, lost reports and restores. Unlike a search,
// they explain what a restore has made the books forget. For a long one: MONEY_LEDGERS=10000.
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { BOB, CAROL } from './test-support/accounts.js';
import { startFunded, XAH } from './test-support/world.js';

const LEDGERS_PER_RUN = 100;
const runs = Math.ceil(Number(process.env.MONEY_LEDGERS ?? 200) / LEDGERS_PER_RUN);

function chanceOf(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 5000 });
  const below = (limit) => numbers.pop() % limit;
  return { below, pick: (items) => items[below(items.length)], user: () => 'ann' };
}

/** What a restore has made the books forget is booked to the one user who could have caused it. */
async function explainAll(world) {
  for (const { txHash } of (await world.read('settlement')).unexplained) {
    await world.send('ann', 'explain-outflow', { txHash, account: world.keyOf('ann') });
  }
}

test.each(Array.from({ length: runs }, (_, at) => [at + 1, at % 2 ? 5 : 3]))(
  'seed %i on %i nodes pays each withdrawal once, when the faults have stopped',
  async (seed, nodes) => {
    const chance = chanceOf(seed);
    const world = await startFunded('escrow', { nodes, settings: { expiryLedgers: 10 } });
    world.isLost = () => chance.below(10) < 2;
    // Each has an amount of its own, by which its payments are told apart.
    const asked = [];
    let standing = [];
    let backup = { folder: world.backUp(), standing };
    for (let ledger = 0; ledger < LEDGERS_PER_RUN; ledger++) {
      const move = chance.below(60);
      if (move < 2) world.xahau({ deposit: [{ drops: XAH, user: 'ann' }] });
      else if (move < 4) world.xahau(world.service.suggest(world.outside, chance, 'fault'));
      else if (move < 7) backup = { folder: world.backUp(), standing };
      else if (move === 7) {
        world.restore(backup.folder);
        standing = backup.standing;
      } else if (move < 12) {
        const [destination, drops] = [chance.pick([BOB, CAROL]), XAH / 2 + asked.length];
        const { ok } = await world.send('ann', 'withdraw', { destination, drops });
        asked.push([destination, drops]);
        if (ok) standing = [...standing, [destination, drops]];
      }
      await world.ledger();
    }

    world.xahau({ servers: [], load: 1, deposit: [{ drops: 1, user: 'last' }] });
    world.isLost = () => false;
    await world.until(async () => {
      await explainAll(world);
      const isRead = (await world.balance('last')) === 1;
      return isRead && (await world.read('books')).queued === '0';
    }, 300);
    await explainAll(world);
    const paid = world.paid.map(String);
    expect(paid).toEqual([...new Set(paid)]);
    expect(asked.map(String)).toEqual(expect.arrayContaining(paid));
    expect(paid).toEqual(expect.arrayContaining(standing.map(String)));
    expect((await world.read('settlement')).spare).toBe(String(2 * XAH - 10));
    world.checkAll();
  },
);
