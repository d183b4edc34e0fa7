import { describe, expect, test } from '@jest/globals';
import { BOB, CAROL } from './test-support/accounts.js';
import { startFunded, startWorld, XAH } from './test-support/world.js';

const WITHDRAWAL = { destination: BOB, drops: 3 * XAH };
const ONCE = [[BOB, 3 * XAH]];
const unexplainedIn = async (world) => (await world.read('settlement')).unexplained;

describe('after a restore', () => {
  test.each([0, 2, 4])('from %i ledgers into a payout, it is not made again', async (ledgers) => {
    const world = await startFunded();
    await world.send('ann', 'withdraw', WITHDRAWAL);
    await world.run(ledgers);
    const backup = world.backUp();
    await world.run();
    world.restore(backup);
    await world.run(14);
    expect(world.paid).toEqual(ONCE);
    expect(await world.read('books')).toMatchObject({ queued: '0', held: String(7 * XAH + 40) });
  });

  test('from before a withdrawal, payouts wait until its owner or the admin books it', async () => {
    const world = await startFunded();
    const backup = world.backUp();
    await world.send('ann', 'withdraw', WITHDRAWAL);
    await world.run();
    world.restore(backup);
    await world.send('ann', 'withdraw', { destination: CAROL, drops: XAH });
    await world.run(12);
    expect(world.paid).toEqual(ONCE);

    const [{ txHash }] = await unexplainedIn(world);
    const explain = (user, account) => world.send(user, 'explain-outflow', { txHash, account });
    expect((await explain('eve', world.keyOf('ann'))).code).toBe('forbidden');
    expect((await explain('admin', 'spare')).code).toBe('insufficient-funds');
    expect((await explain('ann', world.keyOf('ann'))).unexplained).toBe(0);
    await world.run();
    expect(world.paid).toEqual([...ONCE, [CAROL, XAH]]);
    expect(await world.balance('ann')).toBe(6 * XAH);
    world.checkAll();
  });

  test('a payment that the admin books to a larger payout bears its fee', async () => {
    const world = await startFunded();
    const backup = world.backUp();
    await world.send('ann', 'withdraw', { destination: BOB, drops: XAH });
    await world.run();
    world.restore(backup);
    await world.send('ann', 'withdraw', WITHDRAWAL);
    await world.run();
    const [{ txHash }] = await unexplainedIn(world);
    await world.send('admin', 'explain-outflow', { txHash, id: 1 });
    await world.run();
    expect(world.paid.map(([, drops]) => drops)).toEqual([XAH, 2 * XAH]);
  });

  test('a payout for just what an earlier one left after its fee is not taken for it', async () => {
    const world = await startFunded();
    const backup = world.backUp();
    await world.send('ann', 'withdraw', WITHDRAWAL);
    await world.run();
    const [{ drops }] = world.view.payments;
    world.restore(backup);
    await world.send('ann', 'withdraw', { destination: BOB, drops });
    await world.run();
    expect(await unexplainedIn(world)).toMatchObject([{ drops }]);
    world.checkAll();

    await world.send('ann', 'withdraw', WITHDRAWAL);
    await world.run();
    expect(await unexplainedIn(world)).toEqual([]);
    expect(world.paid).toEqual([...ONCE, [BOB, Number(drops)]]);
    world.checkAll();
  });

  test('an escrow that is released again is matched with its payment', async () => {
    const world = await startFunded();
    await world.send('ann', 'create', { beneficiary: BOB, amount: 3 * XAH, releaseLedger: 20 });
    const backup = world.backUp();
    await world.send('ann', 'release', { id: 1 });
    await world.run();
    world.restore(backup);
    await world.until(async () => (await unexplainedIn(world)).length > 0);
    await world.send('ann', 'release', { id: 1 });
    await world.run();
    expect([world.paid, await unexplainedIn(world)]).toEqual([ONCE, []]);
  });
});

describe('the master key', () => {
  test.each([0, 3])('pays a payout %i ledgers old, and the cluster does not', async (ledgers) => {
    const world = await startFunded();
    await world.send('ann', 'withdraw', WITHDRAWAL);
    await world.run(ledgers);
    world.xahau({ send: [{ Destination: BOB, Amount: 3 * XAH }] });
    await world.run(12);
    expect(world.view.payments).toMatchObject([{ to: BOB, isMultisigned: false }]);
    expect((await world.read('payouts')).history).toMatchObject([{ id: 1, status: 'paid' }]);
  });

  test('pays a part, and the cluster the rest once it is told', async () => {
    const world = await startFunded();
    await world.send('ann', 'withdraw', WITHDRAWAL);
    world.xahau({ send: [{ Destination: BOB, Amount: XAH }] });
    await world.run(10);
    const [{ txHash }] = await unexplainedIn(world);
    await world.send('admin', 'explain-outflow', { txHash, id: 1 });
    await world.run();
    expect(world.paid).toEqual([
      [BOB, XAH + 10],
      [BOB, 2 * XAH],
    ]);
  });

  const TICKETS = { send: [{ TransactionType: 'TicketCreate', TicketCount: 2 }] };
  const ON_A_TICKET = { send: [{ Destination: BOB, Amount: 3 * XAH, TicketSequence: 1 }] };

  test.each([0, 3, 6, 9])(
    'pays on a Ticket %i ledgers into a payout, and no signed payment can follow',
    async (ledgers) => {
      const world = await startFunded();
      const { answer } = world.service;
      const blobs = new Set();
      // The cluster's payments are kept back, and all reach the ledger after the Ticket's.
      world.service.answer = (state, request) => {
        const reply = answer(state, request);
        if (reply.effect?.tx.TransactionType !== 'Payment') return reply;
        blobs.add(reply.effect);
        return { ...reply, effect: undefined };
      };
      world.xahau(TICKETS);
      await world.send('ann', 'withdraw', WITHDRAWAL);
      await world.run(ledgers);
      expect(blobs.size > 0).toBe(ledgers > 6);
      world.xahau(ON_A_TICKET);
      world.service.answer = answer;
      world.outside = world.service.close(world.outside, [...blobs], 1);
      await world.run(14);
      expect(world.view.payments).toMatchObject([{ to: BOB, isMultisigned: false }]);
      expect((await world.read('books')).queued).toBe('0');
    },
  );

  test('holds Tickets, and payouts are made all the same', async () => {
    const world = await startFunded();
    world.xahau(TICKETS);
    await world.send('ann', 'withdraw', WITHDRAWAL);
    await world.send('ann', 'withdraw', { destination: CAROL, drops: XAH });
    await world.run(28);
    expect(world.paid.toSorted()).toEqual([...ONCE, [CAROL, XAH]].sort());
  });

  test('uses the Sequence for something else, and the payout takes the next', async () => {
    const world = await startFunded();
    await world.send('ann', 'withdraw', WITHDRAWAL);
    await world.run(3);
    world.xahau({ send: [{ TransactionType: 'AccountSet' }] });
    await world.run(12);
    expect(world.paid).toEqual(ONCE);
  });
});

test.each([
  { omit: ['InvoiceID', 'delivered_amount', 'DestinationTag'] },
  { losesSubmitReplies: true },
  { lie: 'fail' },
])('when every server has the fault %j', async (fault) => {
  const world = await startFunded();
  world.xahau({ servers: [fault] });
  const tagged = 'XVPcpSm47b1CZkf5AkKM9a84dQHe3mTAxgxfLw2qYoe7Boa';
  await world.send('ann', 'withdraw', { ...WITHDRAWAL, destination: tagged });
  await world.run(14);
  expect(world.view.payments).toMatchObject([{ tag: 12345, result: 'tesSUCCESS' }]);
  expect((await world.read('books')).queued).toBe('0');
});

test('a payment that expired is signed again, with the same Sequence', async () => {
  const world = await startFunded('escrow', { settings: { expiryLedgers: 10 } });
  world.xahau({ servers: [{ dropsSubmissions: true }] });
  await world.send('ann', 'withdraw', WITHDRAWAL);
  await world.run(3);
  const { Sequence } = (await world.read('settlement')).inFlight.payment;
  await world.run(12);
  world.xahau({ servers: [] });
  await world.run(12);
  expect(world.view.payments).toMatchObject([{ sequence: Sequence }]);
});

test("a treasury's failed payout is back in the pool, and cannot be retried", async () => {
  const world = await startFunded('multisig_treasury');
  world.xahau({ fund: [{ account: BOB, requiresTag: true }] });
  await world.send('admin', 'init', { signers: [world.keyOf('ann')], threshold: 1 });
  await world.send('ann', 'propose', WITHDRAWAL);
  await world.run();
  expect((await world.read('status', { id: 1 })).failure).toBe('tecDST_TAG_NEEDED');
  world.xahau({ fund: [{ account: BOB, requiresTag: false }] });
  await world.send('ann', 'propose', WITHDRAWAL);
  expect((await world.send('admin', 'retry-payout', { id: 1 })).code).toBe('not-found');
  await world.run();
  expect(world.paid).toEqual(ONCE);
});

test.each([null, 5005])(
  'a second deployment, with startLedger %p, credits nothing',
  async (start) => {
    const world = await startFunded();
    await world.send('ann', 'withdraw', WITHDRAWAL);
    await world.run();
    world.restore();
    world.configure({ startLedger: start });
    await world.run();
    expect((await world.read('books')).received).toBe('0');
    expect((await world.read('settlement')).problem).toContain('Another deployment');
  },
);

test('startLedger records an opening balance, and credits only what follows', async () => {
  const world = await startWorld();
  world.xahau({ deposit: [{ drops: XAH, user: 'ann' }], close: 3 });
  world.configure({ startLedger: world.outside.ledger.index });
  const opening = world.view.balances[world.view.account];
  await world.deposit(5, 'ann');
  expect(await world.balance('ann')).toBe(5);
  expect((await world.read('settlement')).openingDrops).toBe(opening);
});

test('what was settled by hand is not counted or paid again', async () => {
  const world = await startWorld('escrow', { config: { settleByHand: true } });
  world.xahau({ deposit: [{ drops: 10 * XAH }], send: [{ Destination: BOB, Amount: 3 * XAH }] });
  const [{ deposits, payments }, user] = [world.view, world.keyOf('ann')];
  await world.send('admin', 'attest-deposit', { txHash: deposits[1].hash, drops: 10 * XAH, user });
  await world.send('ann', 'withdraw', WITHDRAWAL);
  await world.send('admin', 'mark-paid', { id: 1, txHash: payments[0].hash });
  world.configure({}, { settleByHand: false });
  await world.run();
  expect([await world.balance('ann'), await unexplainedIn(world)]).toEqual([7 * XAH, []]);
  expect((await world.send('admin', 'mark-failed', { id: 1, reason: 'x' })).code).toBe('forbidden');
});
