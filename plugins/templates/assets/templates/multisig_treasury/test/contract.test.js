const assert = require('node:assert/strict');
const { test } = require('node:test');
const { keyOf, startNode } = require('./harness');

const VENDOR = 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh';
const INIT = { cmd: 'init', signers: ['ann', 'bob', 'cat'].map(keyOf), threshold: 2 };
const PROPOSE = { cmd: 'propose', destination: VENDOR, drops: '60' };
const APPROVE = { cmd: 'approve', id: 1 };

async function withProposal(t, settings) {
  const node = startNode(t, settings);
  await node.send('admin', INIT);
  await node.deposit('100');
  assert.equal((await node.send('ann', PROPOSE)).proposalId, 1);
  return node;
}

const statusOf = async (node, id) => (await node.read('eve', { cmd: 'status', id })).status;

test('pays once, when two different signers have approved', async (t) => {
  const node = await withProposal(t);
  assert.equal((await node.send('ann', APPROVE)).code, 'duplicate');
  assert.equal((await node.send('admin', APPROVE)).code, 'forbidden');
  assert.equal((await node.send('eve', PROPOSE)).code, 'forbidden');
  const { settle } = await node.send('bob', APPROVE);
  assert.deepEqual(settle, { id: 1, destination: VENDOR, drops: '60' });
  assert.equal((await node.send('cat', APPROVE)).code, 'closed');
  assert.equal((await node.read('eve', { cmd: 'books' })).queued, '60');
});

test('only the admin names the signers, once, and the threshold must be reachable', async (t) => {
  const node = startNode(t);
  assert.equal((await node.send('eve', INIT)).code, 'forbidden');
  const twice = [keyOf('ann'), keyOf('ann').toUpperCase()];
  for (const bad of [{ threshold: 0 }, { threshold: 4 }, { signers: twice }, { signers: [] }]) {
    assert.equal((await node.send('admin', { ...INIT, ...bad })).code, 'invalid-field');
  }
  assert.equal((await node.send('admin', INIT)).initialized, true);
  assert.equal((await node.send('admin', INIT)).code, 'forbidden');
});

test('the last approval waits for the money', async (t) => {
  const node = await withProposal(t);
  await node.send('ann', PROPOSE);
  await node.send('bob', { ...APPROVE, id: 2 });
  assert.equal((await node.send('bob', APPROVE)).code, 'insufficient-funds');
  await node.deposit('20');
  assert.equal((await node.send('bob', APPROVE)).status, 'executed');
});

test('a revoked approval does not count', async (t) => {
  const node = await withProposal(t);
  assert.equal((await node.send('bob', { cmd: 'revoke', id: 1 })).code, 'not-found');
  assert.equal((await node.send('ann', { cmd: 'revoke', id: 1 })).status, 'cancelled');
  assert.equal((await node.send('bob', APPROVE)).code, 'closed');
});

test('a proposal expires', async (t) => {
  const node = await withProposal(t, { proposalLedgers: 5 });
  await node.skipTo(7);
  assert.equal(await statusOf(node, 1), 'open');
  await node.skipTo(8);
  assert.equal(await statusOf(node, 1), 'expired');
  assert.equal((await node.send('bob', APPROVE)).code, 'closed');
});

test('new signers need the threshold, and cancel what was open', async (t) => {
  const node = await withProposal(t);
  await node.send('bob', { cmd: 'propose-signers', signers: [keyOf('dan')], threshold: 1 });
  assert.equal((await node.send('dan', PROPOSE)).code, 'forbidden');
  await node.send('cat', { ...APPROVE, id: 2 });
  assert.equal(await statusOf(node, 1), 'cancelled');
  assert.equal((await node.send('ann', PROPOSE)).code, 'forbidden');
  assert.equal((await node.send('dan', PROPOSE)).settle.drops, '60');
});

test('the admin cannot spend the pool', async (t) => {
  const node = await withProposal(t);
  for (const cmd of ['assign', 'withdraw']) {
    const message = { cmd, user: keyOf('admin'), destination: VENDOR, drops: '1' };
    assert.equal((await node.send('admin', message)).code, 'unknown-command');
  }
});

test('signers who can no longer act are replaced, unless one of them objects', async (t) => {
  const node = await withProposal(t, { recoveryLedgers: 10 });
  const recover = { cmd: 'recover', signers: [keyOf('dan')], threshold: 1 };
  assert.equal((await node.send('dan', recover)).code, 'forbidden');
  await node.send('admin', recover);
  await node.send('cat', { cmd: 'veto' });
  await node.skipTo(50);
  const { recovery } = await node.send('ann', recover);
  await node.skipTo(recovery.ledger - 2);
  assert.equal((await node.send('dan', PROPOSE)).code, 'forbidden');
  await node.skipTo(recovery.ledger);
  assert.equal((await node.send('dan', PROPOSE)).settle.drops, '60');
});
