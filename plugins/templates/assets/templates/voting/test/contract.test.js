const assert = require('node:assert/strict');
const { test } = require('node:test');
const { keyOf, startNode } = require('./harness');

const propose = (closeLedger) => ({ cmd: 'propose', title: 'Paint it', closeLedger });
const vote = (choice) => ({ cmd: 'vote', id: 1, choice });
const tally = (node) => node.read('anyone', { cmd: 'tally', id: 1 });

const QUICK = { minVotes: 1, minPeriodLedgers: 1 };

test('counts one vote for each key', async (t) => {
  const node = startNode(t, QUICK);
  await node.send('ann', propose());
  await node.send('ann', vote('yes'));
  await node.send('bob', vote('No'));
  assert.equal((await node.send('ann', vote('no'))).code, 'duplicate');
  assert.equal((await node.send('cat', vote('maybe'))).code, 'invalid-field');
  const { yes, no, passed } = await tally(node);
  assert.deepEqual({ yes, no, passed }, { yes: 1, no: 1, passed: null });
});

test('takes votes up to its last ledger, and nobody can cut that short', async (t) => {
  const node = startNode(t, QUICK);
  assert.equal((await node.send('ann', propose(1))).code, 'invalid-field');
  await node.send('ann', propose(10));
  assert.equal((await node.send('admin', { cmd: 'close', id: 1 })).code, 'too-soon');
  await node.skipTo(9);
  assert.equal((await node.send('ann', vote('yes'))).ok, true);
  assert.equal((await tally(node)).passed, true);
  assert.equal((await node.send('bob', vote('no'))).code, 'closed');
});

test('the admin closes a proposal with no deadline, and a tie fails', async (t) => {
  const node = startNode(t, QUICK);
  await node.send('ann', propose());
  assert.equal((await node.send('ann', { cmd: 'close', id: 1 })).code, 'forbidden');
  assert.equal((await node.send('admin', { cmd: 'close', id: 1 })).passed, false);
  assert.deepEqual((await node.read('ann', { cmd: 'proposals' })).proposals, []);
});

test('once it has a vote, only the admin can cancel it', async (t) => {
  const node = startNode(t, QUICK);
  await node.send('ann', propose());
  await node.send('bob', vote('yes'));
  assert.equal((await node.send('ann', { cmd: 'cancel', id: 1 })).code, 'forbidden');
  const { status, passed } = await node.send('admin', { cmd: 'cancel', id: 1 });
  assert.deepEqual({ status, passed }, { status: 'cancelled', passed: false });
});

test('with voters listed, nobody else proposes or votes', async (t) => {
  const node = startNode(t, { ...QUICK, voters: [keyOf('ann')] });
  assert.equal((await node.send('bob', propose())).code, 'forbidden');
  await node.send('ann', propose());
  assert.equal((await node.send('bob', vote('yes'))).code, 'forbidden');
  assert.equal((await node.send('ann', vote('yes'))).ok, true);
});

test('by default a vote lasts 1,800 ledgers, and 2 to 0 is too few', async (t) => {
  const node = startNode(t);
  assert.equal((await node.send('ann', propose(1800))).code, 'invalid-field');
  await node.send('ann', propose());
  await node.round(['ann', 'bob'].map((user) => [user, vote('yes')]));
  assert.equal((await node.send('admin', { cmd: 'close', id: 1 })).code, 'too-soon');
  await node.skipTo(1802);
  assert.equal((await node.send('admin', { cmd: 'close', id: 1 })).passed, false);
});

test('with voters listed, most of them must vote', async (t) => {
  const node = startNode(t, { voters: ['a', 'b', 'c', 'd', 'e', 'f'].map(keyOf) });
  await node.send('a', propose());
  assert.equal((await tally(node)).minVotes, 4);
});

test('a result is kept however many proposals follow', async (t) => {
  const node = startNode(t, QUICK);
  await node.send('ann', propose(2));
  await node.send('ann', vote('yes'));
  await node.round(Array.from({ length: 600 }, (_, at) => [`key ${at}`, propose(4)]));
  await node.skipTo(5);
  assert.equal((await tally(node)).passed, true);
});
