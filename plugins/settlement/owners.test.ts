import { describe, expect, test } from '@jest/globals';
import { BOB, CAROL, CLUSTER, PAYER } from './test-support/accounts.js';
import { startFunded, startWorld, XAH } from './test-support/world.js';

const spareOf = async (world) => (await world.read('settlement')).spare;

describe('fees', () => {
  test.each([0, 25, 1000])('with payoutFeeDrops %i, cost the account nothing', async (fee) => {
    const config = { payoutFeeDrops: fee, minPayoutDrops: fee + 1 };
    const world = await startFunded('escrow', { config });
    world.xahau({ fund: [{ account: BOB, hookFee: 90_000 }] });
    const spare = Number(await spareOf(world));
    const withdraw = (drops) => world.send('ann', 'withdraw', { destination: BOB, drops });
    expect((await withdraw(1)).code).toBe('too-small');
    await withdraw(2000);
    await withdraw(XAH);
    await world.run(12);
    expect(world.paid).toEqual([[BOB, XAH]]);
    expect((await world.read('payouts')).payouts[0].failure).toContain('does not cover its fee');
    expect(Number(await spareOf(world))).toBe(spare + fee);
  });

  test("of a stream's early claim are the claimer's, and not the payee's", async () => {
    const world = await startFunded('streaming_payment');
    await world.send('ann', 'create', { to: BOB, total: 5 * XAH, durationLedgers: 50 });
    expect((await world.send('eve', 'claim', { id: 1 })).code).toBe('insufficient-funds');
    const { drops } = await world.send('ann', 'claim', { id: 1 });
    await world.run();
    expect(world.view.payments).toMatchObject([{ drops, fee: '40' }]);
    expect(await world.balance('ann')).toBe(5 * XAH - 40);
  });
});

describe("a failed payout stays its payee's", () => {
  const STORIES = {
    escrow: [
      ['ann', 'create', { beneficiary: BOB, amount: XAH, releaseLedger: 50 }],
      ['ann', 'release', { id: 1 }],
    ],
    streaming_payment: [
      ['ann', 'create', { to: BOB, total: XAH, durationLedgers: 1 }],
      ['ann', 'claim', { id: 1 }],
    ],
    payment_splitter: [
      ['admin', 'set-recipients', { recipients: [{ addr: BOB, weight: 1 }] }],
      ['ann', 'deposit', { drops: XAH }],
    ],
  };

  async function withFailure(template) {
    const world = await startFunded(template);
    world.xahau({ fund: [{ account: BOB, requiresTag: true }] });
    for (const step of STORIES[template]) await world.send(...step);
    await world.run();
    return world;
  }

  test.each(Object.keys(STORIES))('in %s, who can name a new address', async (template) => {
    const world = await withFailure(template);
    const fields = { id: 1, destination: CAROL };
    const tries = ['ann', 'admin', 'bob'].flatMap((user) =>
      ['return-payout', 'redirect-payout'].map((cmd) => [user, { cmd, ...fields }]),
    );
    for (const { code } of await world.ledger(tries)) expect(code).toBe('forbidden');
    await world.link(BOB, 'bob');
    await world.send('bob', 'redirect-payout', fields);
    await world.run();
    expect(world.paid).toEqual([[CAROL, XAH - 40]]);
  });

  test('who can take it as a balance', async () => {
    const world = await withFailure('escrow');
    await world.link(BOB, 'bob');
    await world.send('bob', 'return-payout', { id: 1 });
    expect((await world.send('bob', 'return-payout', { id: 1 })).code).toBe('not-found');
    expect(await world.balance('bob')).toBe(XAH - 40 + 1);
  });
});

describe("above the guardrail's limit", () => {
  const options = { settings: { maxPayoutDrops: '2000000' } };
  const drops = 2 * XAH + 1;

  test.each([
    ['escrow', 'create', { beneficiary: BOB, amount: drops, releaseLedger: 50 }],
    ['escrow', 'withdraw', { destination: BOB, drops }],
    ['escrow', 'withdraw', { destination: CLUSTER, drops: XAH }],
    ['streaming_payment', 'create', { to: BOB, total: drops, durationLedgers: 5 }],
  ])('%s refuses %s %j', async (template, cmd, fields) => {
    const world = await startFunded(template, options);
    expect((await world.send('ann', cmd, fields)).code).toBe('unpayable');
  });

  test('a share goes in parts', async () => {
    const xahau = { guardrail: { limitDrops: 2 * XAH } };
    const world = await startFunded('payment_splitter', { ...options, xahau });
    await world.send('admin', 'set-recipients', { recipients: [{ addr: BOB, weight: 1 }] });
    await world.send('ann', 'deposit', { drops: 3 * XAH });
    await world.run(16);
    expect(world.paid.map(([, paid]) => paid)).toEqual([2 * XAH, XAH]);
  });
});

describe('a deposit', () => {
  test('counts when made before the first round, by Remit or in part', async () => {
    const world = await startWorld();
    const kinds = [{ drops: 1 }, { drops: 20, type: 'Remit' }, { drops: XAH, delivered: 300 }];
    world.xahau({ deposit: kinds.map((kind) => ({ ...kind, user: 'ann' })), close: 100 });
    await world.run(4);
    expect(await world.balance('ann')).toBe(321);
  });

  test('does not include the reserve of tokens that come with it', async () => {
    const world = await startFunded();
    const spare = await spareOf(world);
    await world.deposit(7, 'eve', { tokens: 32 });
    const onlyTokens = { TransactionType: 'Remit', Account: PAYER, Destination: CLUSTER };
    world.xahau({ send: [{ ...onlyTokens, URITokenIDs: ['AB'] }] });
    await world.run(4);
    expect([await world.balance('eve'), await spareOf(world)]).toEqual([7, spare]);
  });

  test('that every server leaves out for a time is counted later', async () => {
    const world = await startFunded();
    world.xahau({ servers: [{ lie: 'hide' }], deposit: [{ drops: 7, user: 'bob' }] });
    await world.run(4);
    world.xahau({ servers: [] });
    await world.deposit(10, 'bob');
    expect(await world.balance('bob')).toBe(17);
  });

  test.each(['escrow', 'payment_splitter'])(
    'to %s with a mistyped tag is kept for its sender',
    async (template) => {
      const world = await startFunded(template);
      const { tag } = await world.send('bob', 'deposit-tag');
      await world.deposit(5, undefined, { tag });
      const txHash = await world.deposit(XAH, undefined, { tag: tag + 1, from: PAYER });
      const other = await world.deposit(2 * XAH, undefined, { tag: tag + 1, from: PAYER });
      expect((await world.read('deposits', { txHash })).deposits).toMatchObject([
        { from: { destination: PAYER }, tag: tag + 1, status: 'unclaimed' },
      ]);
      const assigned = await world.send('admin', 'assign', { user: world.keyOf('eve'), drops: 1 });
      expect(assigned.ok).toBe(false);
      expect((await world.send('bob', 'claim-deposit', { txHash })).code).toBe('forbidden');
      await world.link(PAYER, 'bob');
      expect((await world.send('bob', 'claim-deposit', { txHash })).balance).toBe(String(XAH + 6));
      expect((await world.send('admin', 'return-deposit', { txHash })).code).toBe('wrong-status');
      await world.send('admin', 'return-deposit', { txHash: other });
      await world.run();
      expect(world.paid).toEqual([[PAYER, 2 * XAH]]);
    },
  );

  test("is its user's past 20,000 balances", async () => {
    const world = await startFunded('escrow', { nodes: 1 });
    const { transfer } = world.require('./src/runtime/money');
    const keys = Array.from({ length: 20_001 }, (_, at) => `ed${String(at).padStart(64, '0')}`);
    const spread = ({ state, caller }) => keys.forEach((key) => transfer(state, caller, key, 1n));
    world.node.app.hooks[0].commands = { spread: { run: spread } };
    expect((await world.send('ann', 'spread')).ok).toBe(true);
    await world.deposit(5, 'bob');
    expect(await world.balance('bob')).toBe(5);
  });
});

describe('the admin', () => {
  const CREATE = { beneficiary: BOB, amount: XAH, releaseLedger: 9000 };

  test('can pause, and cannot keep money in by it', async () => {
    const world = await startFunded();
    const { heldUntil } = await world.send('admin', 'pause');
    expect((await world.send('ann', 'create', CREATE)).code).toBe('paused');
    await world.send('ann', 'withdraw', { destination: BOB, drops: XAH });
    await world.run();
    expect(world.paid).toEqual([]);
    world.node.ledger = heldUntil;
    expect((await world.send('admin', 'pause')).heldUntil).toBe(heldUntil);
    await world.run();
    expect(world.paid).toEqual([[BOB, XAH]]);
  });

  test('can wind down for good, and owners still leave', async () => {
    const world = await startFunded();
    await world.send('ann', 'create', CREATE);
    await world.send('admin', 'wind-down');
    expect((await world.send('admin', 'resume')).code).toBe('winding-down');
    expect((await world.send('ann', 'create', CREATE)).code).toBe('winding-down');
    await world.send('ann', 'release', { id: 1 });
    await world.send('ann', 'withdraw', { destination: CAROL, drops: 9 * XAH });
    await world.run(14);
    expect((await world.read('custody')).owed).toBe('0');
  });

  test('hands the role on in two steps', async () => {
    const world = await startWorld();
    for (const [from, to] of [
      ['admin', 'ann'],
      ['ann', 'bob'],
    ]) {
      expect((await world.send(to, 'accept-admin')).code).toBe('forbidden');
      await world.send(from, 'propose-admin', { user: world.keyOf(to) });
      await world.send(to, 'accept-admin');
      expect((await world.send(from, 'resume')).code).toBe('forbidden');
      expect((await world.read('whoami', {}, to)).isAdmin).toBe(true);
    }
  });

  test('can release only what nobody is owed', async () => {
    const world = await startFunded();
    const drops = Number(await spareOf(world));
    expect((await world.send('admin', 'release-spare', { drops: drops + 1 })).ok).toBe(false);
    expect((await world.send('admin', 'release-spare', { drops })).pool).toBe(String(drops));
    world.checkAll();
  });
});

test('anyone can export the books', async () => {
  const world = await startFunded();
  expect((await world.read('export')).collections).toContain('balances');
  const { rows } = await world.read('export', { collection: 'balances' });
  expect(rows).toEqual([[world.keyOf('ann'), String(10 * XAH)]]);
});
