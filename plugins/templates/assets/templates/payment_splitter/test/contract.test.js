const assert = require('node:assert/strict');
const { test } = require('node:test');
const { keyOf, startNode } = require('./harness');

const BOB = 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh';
const CAT = 'rPT1Sjq2YGrBMTttX4GZHjKu9dyfzbpAYe';
const TX_HASH = 'A'.repeat(64);

const setRecipients = (...pairs) => ({
  cmd: 'set-recipients',
  recipients: pairs.map(([addr, weight]) => ({ addr, weight })),
});

async function withRecipients(t, settings) {
  const node = startNode(t, settings);
  assert.equal((await node.send('admin', setRecipients([BOB, 1], [CAT, 2]))).ok, true);
  return node;
}

async function assertPayouts(node, ...expected) {
  const { payouts } = await node.read('eve', { cmd: 'payouts' });
  const actual = payouts.map(({ destination, drops }) => [destination, drops]);
  assert.deepEqual(actual, expected);
}

test('splits the largest payment exactly, with the remainder to the last', async (t) => {
  const node = await withRecipients(t);
  await node.deposit('100000000000000000');
  await assertPayouts(node, [BOB, '33333333333333333'], [CAT, '66666666666666667']);
});

test('deposit spends only an attested balance', async (t) => {
  const node = await withRecipients(t);
  const deposit = { cmd: 'deposit', drops: '100' };
  assert.equal((await node.send('ann', deposit)).code, 'insufficient-funds');
  await node.deposit('100', 'ann');
  assert.deepEqual((await node.send('ann', deposit)).split, [
    { addr: BOB, drops: '33' },
    { addr: CAT, drops: '67' },
  ]);
  assert.equal((await node.send('ann', deposit)).code, 'insufficient-funds');
  await assertPayouts(node, [BOB, '33'], [CAT, '67']);
});

test('only the admin sets recipients, and only sound ones', async (t) => {
  const node = await withRecipients(t);
  assert.equal((await node.send('eve', setRecipients([BOB, 1]))).code, 'forbidden');
  for (const bad of [
    setRecipients(),
    setRecipients([BOB, 1000], [CAT, -999]),
    setRecipients([BOB, 1], [BOB, 1]),
    setRecipients([BOB.replace('9', '8'), 1]),
  ]) {
    assert.equal((await node.send('admin', bad)).code, 'invalid-field');
  }
});

test('money waits for the first list, and a public key is credited', async (t) => {
  const node = startNode(t);
  await node.deposit('10');
  await node.send('admin', setRecipients([BOB, 1], [keyOf('ann'), 4]));
  await assertPayouts(node, [BOB, '2']);
  assert.equal((await node.read('ann', { cmd: 'balance' })).balance, '8');
});

test('a new list does not take what came in before it', async (t) => {
  const node = await withRecipients(t, { minPayoutDrops: '5' });
  await node.round([
    ['admin', { cmd: 'attest-deposit', txHash: TX_HASH, drops: '9' }],
    ['admin', setRecipients([CAT, 1])],
  ]);
  await assertPayouts(node, [BOB, '3'], [CAT, '6']);
});

test('small shares add up until they are worth a payout', async (t) => {
  const node = await withRecipients(t, { minPayoutDrops: '5' });
  await node.deposit('6');
  await assertPayouts(node);
  await node.deposit('6');
  await assertPayouts(node, [CAT, '8']);
  const { owed } = await node.read('eve', { cmd: 'recipients' });
  assert.deepEqual(owed, [{ addr: BOB, drops: '4' }]);
});

test("a failed payout stays its recipient's", async (t) => {
  const node = await withRecipients(t);
  await node.deposit('9');
  await node.send('admin', { cmd: 'mark-failed', id: 1, reason: 'tecNO_DST' });
  await node.send('admin', setRecipients([CAT, 1]));
  assert.equal((await node.send('admin', { cmd: 'return-payout', id: 1 })).code, 'forbidden');
  await assertPayouts(node, [BOB, '3'], [CAT, '6']);
});
