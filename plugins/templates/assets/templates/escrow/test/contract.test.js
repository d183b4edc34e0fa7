const assert = require('node:assert/strict');
const { test } = require('node:test');
const { keyOf, startNode } = require('./harness');

const SELLER = 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh';
const CREATE = { cmd: 'create', beneficiary: SELLER, amount: '60', releaseLedger: 10 };
const RELEASE = { cmd: 'release', id: 1 };
const REFUND = { cmd: 'refund', id: 1 };

async function withEscrow(t, terms) {
  const node = startNode(t);
  await node.deposit('100', 'ann');
  assert.equal((await node.send('ann', { ...CREATE, ...terms })).created, 1);
  return node;
}

const balanceOf = async (node, user) => (await node.read(user, { cmd: 'balance' })).balance;

test('releases at the deadline, and only once', async (t) => {
  const node = await withEscrow(t);
  await node.skipTo(8);
  assert.equal((await node.send('eve', RELEASE)).code, 'too-early');
  const { payout } = await node.send('eve', RELEASE);
  assert.deepEqual(payout, { id: 1, destination: SELLER, drops: '60' });
  assert.equal((await node.send('eve', RELEASE)).code, 'closed');
  assert.equal((await node.send('admin', REFUND)).code, 'closed');
  assert.equal((await node.read('eve', { cmd: 'books' })).queued, '60');
});

test('credits a beneficiary that is a public key', async (t) => {
  const node = await withEscrow(t, { beneficiary: keyOf('bob'), releaseLedger: 3 });
  assert.equal((await node.read('bob', { cmd: 'list' })).escrows.length, 1);
  await node.send('bob', RELEASE);
  assert.equal(await balanceOf(node, 'bob'), '60');
});

test('needs the money, and terms that make sense', async (t) => {
  const node = await withEscrow(t);
  assert.equal((await node.send('ann', CREATE)).code, 'insufficient-funds');
  for (const terms of [
    { releaseLedger: 1 },
    { releaseLedger: 2e6 },
    { refundLedger: 10 },
    { arbiter: keyOf('ann') },
  ]) {
    assert.equal(
      (await node.send('ann', { ...CREATE, amount: 1, ...terms })).code,
      'invalid-field',
    );
  }
  assert.equal((await node.read('ann', { cmd: 'list' })).escrows.length, 1);
});

test('the payer gets a refund only from refundLedger', async (t) => {
  const node = await withEscrow(t, { refundLedger: 20 });
  await node.skipTo(18);
  assert.equal((await node.send('ann', REFUND)).code, 'too-early');
  assert.equal((await node.send('eve', REFUND)).code, 'forbidden');
  assert.equal((await node.send('ann', REFUND)).refunded, 1);
  assert.equal((await node.send('ann', RELEASE)).code, 'closed');
  assert.equal(await balanceOf(node, 'ann'), '100');
});

for (const [user, terms] of [
  ['admin', {}],
  ['bob', { beneficiary: keyOf('bob') }],
]) {
  test(`${user} may refund at once`, async (t) => {
    const node = await withEscrow(t, terms);
    assert.equal((await node.send(user, REFUND)).refunded, 1);
    assert.equal(await balanceOf(node, 'ann'), '100');
  });
}

test('the admin has no say in an escrow with an arbiter, or in their own', async (t) => {
  const node = await withEscrow(t, { arbiter: keyOf('judge') });
  assert.equal((await node.send('admin', REFUND)).code, 'forbidden');
  await node.deposit('60', 'admin');
  await node.send('admin', CREATE);
  assert.equal((await node.send('admin', { ...REFUND, id: 2 })).code, 'too-early');
});

test('the payer may release early', async (t) => {
  const node = await withEscrow(t);
  assert.equal((await node.send('ann', RELEASE)).released, 1);
});

test('an arbiter whom the payer named has no say until the beneficiary accepts', async (t) => {
  const node = await withEscrow(t, { beneficiary: keyOf('bob'), arbiter: keyOf('judge') });
  const accept = { cmd: 'accept-arbiter', id: 1 };
  assert.equal((await node.send('ann', accept)).code, 'forbidden');
  assert.equal((await node.send('judge', REFUND)).code, 'forbidden');
  await node.send('bob', accept);
  assert.equal((await node.send('judge', REFUND)).refunded, 1);
});
