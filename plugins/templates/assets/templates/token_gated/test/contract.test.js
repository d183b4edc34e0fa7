const assert = require('node:assert/strict');
const { test } = require('node:test');
const { keyOf, startNode } = require('./harness');

const setAccess = (user, granted, untilLedger) => ({
  cmd: 'set-access',
  pubkey: keyOf(user),
  granted,
  untilLedger,
});
const mayEnter = async (node, user) => (await node.read(user, { cmd: 'enter' })).access;

test('the admin grants and revokes', async (t) => {
  const node = startNode(t);
  await node.send('admin', setAccess('ann', true));
  assert.equal(await mayEnter(node, 'ann'), true);
  assert.equal(await mayEnter(node, 'bob'), false);
  assert.equal((await node.read('bob', { cmd: 'check', pubkey: keyOf('ann') })).access, true);
  await node.send('admin', setAccess('ann', 'false'));
  assert.equal(await mayEnter(node, 'ann'), false);
});

test('being first gives no role', async (t) => {
  for (const [admin, code] of [
    [keyOf('admin'), 'forbidden'],
    ['', 'no-admin'],
  ]) {
    const node = startNode(t, { admin });
    assert.equal((await node.send('ann', { cmd: 'init-admin' })).code, code);
    assert.equal((await node.send('ann', setAccess('ann', true))).code, code);
  }
});

test('access ends after its last ledger, and a refused change leaves it be', async (t) => {
  const node = startNode(t);
  await node.send('admin', setAccess('ann', true, 5));
  assert.equal((await node.send('admin', setAccess('ann', true, 1))).code, 'invalid-field');
  await node.skipTo(5);
  assert.equal(await mayEnter(node, 'ann'), true);
  await node.skipTo(6);
  assert.equal(await mayEnter(node, 'ann'), false);
});

test('lists members in pages', async (t) => {
  const node = startNode(t);
  const users = Array.from({ length: 101 }, (_, index) => `user ${index}`);
  await node.round(users.map((user) => ['admin', setAccess(user, true)]));
  const page = async (after) =>
    (await node.read('admin', { cmd: 'members', after })).members.map(({ pubkey }) => pubkey);
  const first = await page();
  assert.deepEqual([...first, ...(await page(first.at(-1)))], users.map(keyOf).sort());
});
