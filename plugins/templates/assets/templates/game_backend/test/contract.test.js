const assert = require('node:assert/strict');
const { test } = require('node:test');
const { keyOf, startNode } = require('./harness');

const award = (user, points) => ({ cmd: 'award', player: keyOf(user), points });

test('the roll decides what a move gains', async (t) => {
  const node = startNode(t);
  const gains = [];
  for (let turn = 0; turn < 20; turn++) {
    const { roll, gained } = await node.send('ann', { cmd: 'move', points: 4 });
    assert.equal(gained, roll >= 4 ? 4 : 0);
    gains.push(gained);
  }
  assert.ok(gains.includes(0) && gains.includes(4));
  const total = gains.reduce((sum, gained) => sum + gained);
  assert.equal((await node.read('ann', { cmd: 'score' })).score, total);
});

test('a player cannot assert a score', async (t) => {
  const node = startNode(t);
  for (const points of [7, -1, 1.5, 1e30]) {
    assert.equal((await node.send('ann', { cmd: 'move', points })).code, 'invalid-field');
  }
  assert.equal((await node.send('ann', award('ann', 5))).code, 'forbidden');
  assert.equal((await node.send('ann', { cmd: 'move', score: 99, gained: 99 })).score, 1);
});

test('a player waits between moves', async (t) => {
  const node = startNode(t, { ledgersPerMove: 2 });
  assert.equal((await node.send('ann', { cmd: 'move' })).score, 1);
  assert.equal((await node.send('ann', { cmd: 'move' })).code, 'too-soon');
  assert.equal((await node.send('ann', { cmd: 'move' })).score, 2);
});

test('ties go by key, whoever came first', async (t) => {
  const node = startNode(t);
  const tied = ['ann', 'bob', 'cat', 'dan'];
  for (const user of tied) await node.send('admin', award(user, 5));
  await node.send('admin', award('eve', 6));
  const { leaderboard } = await node.read('ann', { cmd: 'leaderboard' });
  const keys = tied.map(keyOf).sort();
  assert.deepEqual(leaderboard, [[keyOf('eve'), 6], ...keys.map((key) => [key, 5])]);
});

test('a new season clears the scores', async (t) => {
  const node = startNode(t);
  await node.send('ann', { cmd: 'move' });
  assert.equal((await node.send('ann', { cmd: 'new-season' })).code, 'forbidden');
  assert.deepEqual((await node.send('admin', { cmd: 'new-season' })).winners, [[keyOf('ann'), 1]]);
  assert.equal((await node.read('ann', { cmd: 'score' })).rank, null);
});
