const assert = require('node:assert/strict');
const { test } = require('node:test');
const { keyOf, startNode } = require('./harness');

const WORKER = 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh';
const CREATE = { cmd: 'create', to: WORKER, total: '1000', durationLedgers: 3 };
const CLAIM = { cmd: 'claim', id: 1 };
const CANCEL = { cmd: 'cancel', id: 1 };

async function withStream(t, terms, settings) {
  const node = startNode(t, settings);
  await node.deposit('1000', 'ann');
  assert.equal((await node.send('ann', { ...CREATE, ...terms })).startLedger, 2);
  return node;
}

const balanceOf = async (node, user) => (await node.read(user, { cmd: 'balance' })).balance;

test('claims add up to the total exactly, and then stop', async (t) => {
  const node = await withStream(t);
  for (const drops of ['333', '333', '334']) {
    const [first, second] = await node.round([
      ['bob', CLAIM],
      ['bob', CLAIM],
    ]);
    assert.deepEqual([first.payout.drops, second.ok], [drops, false]);
  }
  assert.equal((await node.send('bob', CLAIM)).code, 'closed');
});

test('a read request shows what has vested, which stops at the total', async (t) => {
  const node = await withStream(t);
  await node.send('bob', CLAIM);
  await node.skipTo(100);
  const { vested, claimed, claimable } = await node.read('bob', { cmd: 'status', id: 1 });
  assert.deepEqual([vested, claimed, claimable], ['1000', '333', '667']);
  assert.equal((await node.read('bob', { cmd: 'list', party: WORKER })).streams.length, 1);
});

test('needs the money first', async (t) => {
  const node = await withStream(t);
  assert.equal((await node.send('ann', CREATE)).code, 'insufficient-funds');
});

test('a stranger cannot cause a run of tiny payouts', async (t) => {
  const node = await withStream(t, { durationLedgers: 1000 });
  assert.equal((await node.send('eve', CLAIM)).code, 'too-early');
  assert.equal((await node.send('ann', CLAIM)).drops, '2');
  await node.skipTo(13);
  assert.equal((await node.send('eve', CLAIM)).drops, '10');
});

test('only the last payout may be under the minimum', async (t) => {
  const node = await withStream(t, {}, { minPayoutDrops: '500' });
  assert.equal((await node.send('ann', CLAIM)).code, 'too-small');
  assert.equal((await node.send('ann', CLAIM)).drops, '666');
  assert.equal((await node.send('ann', CLAIM)).drops, '334');
});

test('cancelling leaves the payee what has vested', async (t) => {
  const node = await withStream(t, { to: keyOf('bob'), cancellable: true });
  assert.equal((await node.send('bob', CANCEL)).code, 'forbidden');
  assert.equal((await node.send('ann', CANCEL)).refunded, '334');
  assert.deepEqual([await balanceOf(node, 'ann'), await balanceOf(node, 'bob')], ['334', '666']);
  await node.skipTo(100);
  assert.equal((await node.read('bob', { cmd: 'status', id: 1 })).claimable, '0');
  assert.equal((await node.send('bob', CLAIM)).code, 'closed');
});

test('a stream cannot be cancelled unless it was created so', async (t) => {
  const node = await withStream(t);
  assert.equal((await node.send('ann', CANCEL)).code, 'forbidden');
});
