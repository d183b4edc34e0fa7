import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { packagePath } from '../../core/index.js';
import { tempFolder } from '../../test/cli.js';
import { BOB } from './test-support/accounts.js';
import { startWorld, XAH } from './test-support/world.js';
import { planUpgrade } from './upgrade.js';

// Saved by version 0.1.0: a deposit of 10 XAH, an open escrow, and a withdrawal in flight.
const saved = readFileSync(
  packagePath('plugins/settlement/fixtures/first-version-state.json'),
  'utf8',
);
const { Destination, Amount, Fee, LastLedgerSequence } =
  JSON.parse(saved).settlement.inFlight.payment;

test.each([
  ['is still to be signed', {}],
  ['has been made', { send: [{ Destination, Amount, Fee, SigningPubKey: '', Signers: [] }] }],
  ['has expired', { close: 100 }],
])('a payout in flight that %s is paid once', async (_, meanwhile) => {
  const world = await startWorld();
  world.xahau({ deposit: [{ drops: 10 * XAH, user: 'ann' }] });
  world.xahau({ close: LastLedgerSequence - 20 - world.outside.ledger.index });
  world.xahau(meanwhile);
  world.restore(tempFolder({ 'state.json': saved, 'ledger.json': '{"version":1,"ledger":0}' }));
  expect(await world.read('books')).toMatchObject({ held: '7000000', queued: '3000000' });
  await world.run(14);
  expect(world.view.payments).toMatchObject([{ to: BOB, result: 'tesSUCCESS' }]);
  expect(await world.read('books')).toMatchObject({ received: '10000000', queued: '0' });
  expect(await world.read('status', { id: 1 })).toMatchObject({ status: 'open' });
  expect((await world.read('settlement')).unexplained).toEqual([]);
});

test('tuned settings are kept, and those that are gone are dropped', () => {
  const text = JSON.stringify({ networkId: 21337, maxFeeDrops: 777, stepTimeoutMs: 1000 });
  const { merged, notes } = planUpgrade({ read: () => Buffer.from(text), stat: () => undefined });
  const settings = JSON.parse(merged['xahau/config.json']);
  expect(settings).toMatchObject({ maxFeeDrops: 777, maxPayoutDrops: null });
  expect(settings).not.toHaveProperty('stepTimeoutMs');
  expect(notes.join()).toContain('two hosts');
});
