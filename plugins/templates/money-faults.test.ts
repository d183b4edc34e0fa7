import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { BAD_AMOUNTS, MONEY_TEMPLATES } from './test-support/money-inputs.js';
import { loadHarnesses, savedState } from './test-support/money-node.js';

const PAYEE = 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh';
const TX_HASH = 'ab'.repeat(32);

const harnesses = await loadHarnesses(MONEY_TEMPLATES);
const { keyOf } = harnesses.escrow;

const ATTEST = { cmd: 'attest-deposit', txHash: TX_HASH, drops: '100', user: keyOf('ann') };
const WITHDRAW = { cmd: 'withdraw', destination: PAYEE, drops: '60' };

/** For each: the admin's `setup`, then ann `spend`s 60 drops, and someone `trigger`s the payout. */
const STORIES = {
  escrow: {
    spend: { cmd: 'create', beneficiary: PAYEE, amount: '60', releaseLedger: 4 },
    trigger: ['bob', { cmd: 'release', id: 1 }],
  },
  subscription: {
    settings: { priceDrops: '60' },
    spend: { cmd: 'subscribe', periods: 1 },
    trigger: ['admin', { cmd: 'collect', destination: PAYEE }],
  },
  payment_splitter: {
    setup: { cmd: 'set-recipients', recipients: [{ addr: PAYEE, weight: 1 }] },
    spend: { cmd: 'deposit', drops: '60' },
    trigger: ['ann', { cmd: 'deposit', drops: '60' }],
  },
  streaming_payment: {
    spend: { cmd: 'create', to: PAYEE, total: '60', durationLedgers: 1 },
    trigger: ['bob', { cmd: 'claim', id: 1 }],
  },
  multisig_treasury: {
    setup: { cmd: 'init', signers: ['ann', 'bob', 'cat'].map(keyOf), threshold: 2 },
    spend: { cmd: 'propose', destination: PAYEE, drops: '60' },
    trigger: ['bob', { cmd: 'approve', id: 1 }],
  },
};

const nodes = [];
afterEach(() => {
  for (const node of nodes.splice(0)) node.close();
  jest.restoreAllMocks();
});

function start(template, settings = {}) {
  nodes.push(new harnesses[template].TestNode({ ...STORIES[template].settings, ...settings }));
  return nodes.at(-1);
}

describe.each(MONEY_TEMPLATES)('%s', (template) => {
  const { setup = { cmd: 'whoami' }, spend, trigger } = STORIES[template];

  async function funded(settings) {
    const node = start(template, settings);
    await node.send('admin', setup);
    expect(await node.send('admin', ATTEST)).toMatchObject({ credited: true });
    return node;
  }

  test.each(['null', { ...trigger[1], id: '__proto__' }])(
    'a payout followed by %j is made once',
    async (poison) => {
      const node = await funded();
      await node.send('ann', spend);
      const replies = [];
      for (let round = 0; round < 3; round++) {
        replies.push(...(await node.round([trigger, ['eve', poison]])));
      }
      expect(replies).toHaveLength(6);
      expect(replies.slice(1).filter(({ ok }) => ok)).toEqual([]);
      expect(savedState(node).money.payouts).toMatchObject([{ destination: PAYEE, drops: '60' }]);
    },
  );

  test('being first gives no role, with an admin or without', async () => {
    const privileged = [
      ATTEST,
      { cmd: 'mark-paid', id: 1, txHash: TX_HASH },
      { cmd: 'mark-failed', id: 1, reason: 'no' },
      { cmd: 'pause' },
      { cmd: 'wind-down' },
      { cmd: 'propose-admin', user: keyOf('eve') },
      ...(STORIES[template].setup ? [setup] : [{ cmd: 'assign', user: keyOf('eve'), drops: '1' }]),
    ].map((message) => ['eve', message]);
    for (const reply of await start(template).round(privileged))
      expect(reply.code).toBe('forbidden');
    for (const reply of await start(template, { admin: '' }).round(privileged)) {
      expect(reply).toMatchObject({
        code: 'no-admin',
        error: expect.stringMatching(/config\.json/),
      });
    }
  });

  test('nothing is paid that was not deposited', async () => {
    const node = start(template);
    await node.send('admin', setup);
    const codes = (await node.round([['ann', spend], trigger])).map(({ code }) => code);
    expect(codes).toContain('insufficient-funds');
    expect(savedState(node).money.payouts).toEqual([]);
  });

  test('amounts that are negative, fractional or huge are refused', async () => {
    const node = await funded();
    const before = savedState(node);
    const field = ['amount', 'total', 'drops', 'periods'].find((name) => name in spend);
    const inputs = BAD_AMOUNTS.flatMap((bad) => [
      ['ann', { ...spend, [field]: bad ?? 'null' }],
      ['admin', { ...ATTEST, txHash: 'cd'.repeat(32), drops: bad }],
    ]);
    for (const reply of await node.round(inputs)) expect(reply.code).toBe('invalid-field');
    expect(savedState(node)).toEqual(before);
  });

  test('a read request moves no money', async () => {
    const node = await funded();
    const before = savedState(node);
    expect(await node.read('ann', spend)).toMatchObject({ code: 'read-only' });
    expect(savedState(node)).toEqual(before);
  });

  test('books that do not balance stop the contract, and are left as they are', async () => {
    jest.spyOn(console, 'error').mockImplementation(() => undefined);
    const node = await funded();
    const file = path.join(node.folder, 'state.json');
    const damaged = readFileSync(file, 'utf8').replace('"received":"100"', '"received":"99"');
    writeFileSync(file, damaged);
    expect(await node.send('ann', spend)).toMatchObject({ code: 'state-unreadable' });
    expect(readFileSync(file, 'utf8')).toBe(damaged);
  });

  test('the payout fee comes out of the payout, and stays in the books', async () => {
    const node = await funded({ minPayoutDrops: '8', payoutFeeDrops: '7' });
    await node.send('ann', spend);
    await node.send(...trigger);
    expect(savedState(node).money.payouts).toMatchObject([{ drops: '53', fee: '7' }]);
    expect(await node.read('ann', { cmd: 'books' })).toMatchObject({ held: '47', fees: '7' });
  });
});

describe('the books', () => {
  async function withBalance(settings) {
    const node = start('escrow', settings);
    await node.send('admin', ATTEST);
    return node;
  }
  const balanceOf = async (node, user) => (await node.read(user, { cmd: 'balance' })).balance;

  test('count a payment once, whatever the case of its hash', async () => {
    const again = { ...ATTEST, txHash: TX_HASH.toUpperCase() };
    expect(await (await withBalance()).send('admin', again)).toMatchObject({ code: 'duplicate' });
  });

  test('credit by tag before name, and put an unknown tag in the pool', async () => {
    const node = start('escrow');
    const { tag } = await node.send('bob', { cmd: 'deposit-tag' });
    expect(await node.send('admin', { ...ATTEST, tag })).toMatchObject({ account: keyOf('bob') });
    const stray = { cmd: 'attest-deposit', txHash: 'cd'.repeat(32), drops: '5', tag: tag + 1 };
    expect(await node.send('admin', stray)).toMatchObject({ account: 'pool' });
  });

  test("let a user take back a failed withdrawal, but not an escrow's failed payout", async () => {
    const node = await withBalance();
    await node.send('ann', WITHDRAW);
    await node.send('ann', { ...STORIES.escrow.spend, amount: '40' });
    await node.send('ann', { cmd: 'release', id: 1 });
    const giveBack = (user, id) => node.send(user, { cmd: 'return-payout', id });
    expect(await giveBack('ann', 1)).toMatchObject({ code: 'wrong-status' });
    for (const id of [1, 2]) await node.send('admin', { cmd: 'mark-failed', id, reason: 'no' });
    expect(await giveBack('eve', 1)).toMatchObject({ code: 'forbidden' });
    expect(await giveBack('ann', 2)).toMatchObject({ code: 'forbidden' });
    expect(await giveBack('ann', 1)).toMatchObject({ status: 'returned' });
    expect(await balanceOf(node, 'ann')).toBe('60');
  });

  test('keep one balance from filling the queue', async () => {
    const node = await withBalance();
    const replies = await node.round(Array(26).fill(['ann', { ...WITHDRAW, drops: '1' }]));
    expect(replies.map(({ code }) => code).slice(-2)).toEqual([undefined, 'limit']);
  });

  test('let no number of small escrows keep another out', async () => {
    const node = start('escrow');
    const users = Array.from({ length: 51 }, (_, at) => `user ${at}`);
    const deposit = (user) => ({ ...ATTEST, txHash: keyOf(user).slice(2), user: keyOf(user) });
    await node.round(users.map((user) => ['admin', deposit(user)]));
    const small = { ...STORIES.escrow.spend, amount: '1' };
    const replies = await node.round(users.flatMap((user) => Array(100).fill([user, small])));
    expect(replies.at(-1).created).toBe(5100);
    expect((await node.send(users[0], small)).code).toBe('limit');
  });

  test('refuse a fee that the smallest payout could not cover', async () => {
    const reply = await start('escrow', { payoutFeeDrops: 500 }).send('ann', { cmd: 'books' });
    expect(reply.error).toContain('"minPayoutDrops" must be more than "payoutFeeDrops"');
  });
});
