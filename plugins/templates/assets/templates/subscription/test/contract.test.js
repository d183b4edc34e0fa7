const assert = require('node:assert/strict');
const { test } = require('node:test');
const { keyOf, startNode } = require('./harness');

const OWNER = 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh';
const SUBSCRIBE = { cmd: 'subscribe' };
const COLLECT = { cmd: 'collect', destination: OWNER };

async function withSubscriber(t) {
  const node = startNode(t, { priceDrops: '30', periodLedgers: 10 });
  await node.deposit('100', 'ann');
  assert.equal((await node.send('ann', SUBSCRIBE)).expiresAtLedger, 12);
  return node;
}

const hasAccess = async (node, user) => (await node.read(user, { cmd: 'access' })).access;

test('gives access for exactly one period, in read requests too', async (t) => {
  const node = await withSubscriber(t);
  await node.skipTo(11);
  assert.equal(await hasAccess(node, 'ann'), true);
  assert.equal((await node.read('bob', { cmd: 'access', user: keyOf('ann') })).access, true);
  await node.skipTo(12);
  assert.equal(await hasAccess(node, 'ann'), false);
});

test('gives nothing without payment', async (t) => {
  const node = await withSubscriber(t);
  assert.equal((await node.send('bob', SUBSCRIBE)).code, 'insufficient-funds');
  assert.equal((await node.send('ann', { ...SUBSCRIBE, periods: 3 })).code, 'insufficient-funds');
  assert.equal(await hasAccess(node, 'bob'), false);
});

test('a renewal adds to the time left, and after a lapse starts anew', async (t) => {
  const node = await withSubscriber(t);
  assert.equal((await node.send('ann', SUBSCRIBE)).expiresAtLedger, 22);
  await node.skipTo(49);
  assert.equal((await node.send('ann', SUBSCRIBE)).expiresAtLedger, 60);
});

test('refuses to sell more than 120 periods ahead, and charges nothing for trying', async (t) => {
  const node = await withSubscriber(t);
  await node.deposit('9930', 'ann');
  assert.equal((await node.send('ann', { ...SUBSCRIBE, periods: 120 })).code, 'limit');
  assert.equal((await node.read('ann', { cmd: 'balance' })).balance, '10000');
});

test('only the admin collects, and only what was earned', async (t) => {
  const node = await withSubscriber(t);
  assert.equal((await node.send('ann', COLLECT)).code, 'forbidden');
  assert.equal((await node.send('admin', { ...COLLECT, drops: 31 })).code, 'insufficient-funds');
  const { payout } = await node.send('admin', COLLECT);
  assert.deepEqual(payout, { id: 1, destination: OWNER, drops: '30' });
  assert.equal((await node.send('admin', COLLECT)).code, 'insufficient-funds');
});

test('charges no more than the buyer agreed to', async (t) => {
  const node = await withSubscriber(t);
  assert.equal((await node.send('ann', { ...SUBSCRIBE, maxDrops: 29 })).code, 'too-dear');
  node.app.settings.priceDrops = '40';
  assert.equal((await node.send('ann', SUBSCRIBE)).code, 'too-dear');
  assert.equal((await node.send('ann', { ...SUBSCRIBE, maxDrops: 50 })).paid, '40');
});
