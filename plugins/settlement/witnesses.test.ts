import { describe, expect, test } from '@jest/globals';
import { BOB } from './test-support/accounts.js';
import { SERVERS, startFunded, startWorld, XAH } from './test-support/world.js';

const WITHDRAWAL = { destination: BOB, drops: 3 * XAH };

/** Makes a server show each deposit, and the account, 45 XAH richer: a lie that adds up. */
function enrich(world, isLiar) {
  const { answer } = world.service;
  const richer = world.service.apply(world.outside, {
    deposit: [{ drops: '45000000', user: 'eve' }],
  });
  world.service.answer = (state, request) => answer(isLiar(request) ? richer : state, request);
}

describe('one server', () => {
  test.each([3, 5])('cannot invent a deposit for %i nodes', async (nodes) => {
    const world = await startFunded('escrow', { nodes });
    enrich(world, ({ url }) => url.href === SERVERS[0]);
    await world.deposit(1, 'eve');
    await world.run(4);
    expect(await world.balance('eve')).toBe(1);
  });

  test('is one witness, however many of its URLs are listed', async () => {
    const servers = [SERVERS[0], `${SERVERS[0]}b`, 'https://A.example:8443/', SERVERS[1]];
    const world = await startFunded('escrow', { settings: { servers } });
    enrich(world, ({ url }) => url.hostname === 'a.example');
    await world.run();
    expect(await world.balance('eve')).toBe(0);
  });

  test.each([
    { lie: 'hide' },
    { lie: 'invent' },
    { lie: 'fee' },
    { down: true },
    { lag: 30 },
    { omit: ['Memos'] },
  ])('with the fault %j costs nothing', async (fault) => {
    const world = await startWorld();
    world.xahau({ servers: [{ url: SERVERS[0], ...fault }] });
    await world.deposit(10 * XAH, 'ann');
    await world.send('ann', 'withdraw', WITHDRAWAL);
    await world.run();
    expect(world.view.payments).toMatchObject([{ to: BOB, fee: '40' }]);
  });
});

test.each([
  ['junk', () => ({ events: [null], quotes: 7 })],
  ['a bad signature', (seen) => seen && { ...seen, share: { ...seen.share, TxnSignature: 'AB' } }],
  ['a far height', (seen) => seen?.tip && { ...seen, tip: { ...seen.tip, height: 1e9 } }],
  ['a high fee', (seen) => seen && { ...seen, quotes: { 1: { least: 9e4, offer: 9e4 } } }],
])('a node that reports %s changes nothing', async (_, forge) => {
  const world = await startFunded();
  world.forge = (node, seen) => (node === 1 ? forge(seen) : seen);
  await world.send('ann', 'withdraw', WITHDRAWAL);
  await world.run(10);
  expect(world.view.payments).toMatchObject([{ to: BOB, drops: String(3 * XAH - 40) }]);
});

test.each([
  [21337, 'one host', { servers: [SERVERS[0], `${SERVERS[0]}again`] }, {}, 'two hosts'],
  [21337, 'one port', { servers: ['http://localhost:1', 'http://127.0.0.1:1'] }, {}, 'two hosts'],
  [21337, 'no admin', {}, { admin: '' }, '"admin"'],
  [31338, 'one host', { servers: [SERVERS[0]] }, {}, 'two hosts'],
])('network %i with %s does not start', async (networkId, _, settings, config, words) => {
  const xahau = { networkId };
  const world = await startWorld('escrow', { settings: { ...settings, ...xahau }, config, xahau });
  await world.run(3);
  expect((await world.read('settlement')).error).toContain(words);
  expect(world.calls).toEqual([]);
});

test('a start on servers far apart in height still counts earlier deposits', async () => {
  const world = await startWorld('escrow', { nodes: 1 });
  const servers = [10, 20].map((lag, at) => ({ url: SERVERS[at], lag }));
  world.xahau({ deposit: [{ drops: XAH, user: 'ann' }], close: 50, servers });
  await world.run(3);
  world.xahau({ servers: [] });
  await world.run(5);
  expect(await world.balance('ann')).toBe(XAH);
});

test('servers of another network are not listened to', async () => {
  const world = await startWorld('escrow', { xahau: { networkId: 21337 } });
  world.xahau({ deposit: [{ drops: XAH, user: 'ann' }] });
  await world.run();
  expect(await world.balance('ann')).toBe(0);
});

test('64 Remits with 128 KiB blobs do not stop settlement', async () => {
  const world = await startFunded('escrow', { nodes: 1, settings: { servers: [SERVERS[0]] } });
  const blobs = Array(64).fill({ drops: 1, type: 'Remit', blobBytes: 128 * 1024 });
  world.xahau({ deposit: [...blobs, { drops: XAH, user: 'bob' }] });
  await world.until(async () => (await world.balance('bob')) === XAH, 4);
});

test('servers that keep 512 ledgers are enough after any idle time', async () => {
  const world = await startFunded();
  world.xahau({ servers: [{ keeps: 512 }], close: 5000 });
  await world.deposit(XAH, 'bob');
  expect(await world.balance('bob')).toBe(XAH);
});

test('a server over its quota is asked less and less, and is used again later', async () => {
  const world = await startFunded('escrow', { nodes: 1 });
  world.xahau({ servers: [{ busy: true }] });
  world.calls = [];
  await world.run(40);
  expect(world.calls.filter(({ url }) => url === SERVERS[0]).length).toBeLessThanOrEqual(5);
  world.xahau({ servers: [] });
  await world.deposit(XAH, 'bob');
});

test('a stream of 1-drop deposits does not hold up a payout', async () => {
  const world = await startFunded('escrow', { nodes: 1, settings: { servers: [SERVERS[0]] } });
  const flood = (count) => world.xahau({ deposit: Array(count).fill({ drops: 1 }) });
  flood(500);
  await world.send('ann', 'withdraw', WITHDRAWAL);
  await world.until(() => (flood(70), world.paid.length > 0), 6);
});

test("a Hook whose fee keeps rising fails its own payouts, and not others'", async () => {
  const world = await startFunded('escrow', { nodes: 1, settings: { expiryLedgers: 10 } });
  const hooked = world.view.deposits[0].from;
  const pay = (destination) => ['ann', { cmd: 'withdraw', destination, drops: XAH }];
  await world.ledger([pay(hooked), pay(hooked), pay(hooked), pay(BOB)]);
  let hookFee = 0;
  const rise = () => world.xahau({ fund: [{ account: hooked, hookFee: (hookFee += 100) }] });
  await world.until(() => (rise(), world.paid.length > 0), 20);
  const statuses = async () => (await world.read('payouts')).payouts.map(({ status }) => status);
  await world.until(async () => (rise(), (await statuses()).join() === 'failed,failed,failed'), 25);
  expect(world.paid).toEqual([[BOB, XAH]]);
});
