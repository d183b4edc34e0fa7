const assert = require('node:assert/strict');
const { test } = require('node:test');
const { startNode } = require('./harness');

test('echoes text with the ledger', async (t) => {
  assert.deepEqual(await startNode(t).send('ann', 'hello'), { ok: true, echo: 'hello', ledger: 1 });
});

test('counts across rounds, and a refused input changes nothing', async (t) => {
  const node = startNode(t);
  await node.send('ann', { cmd: 'increment', by: 2 });
  assert.equal((await node.send('bob', { cmd: 'increment', by: -1 })).code, 'invalid-field');
  assert.equal((await node.read('bob', { cmd: 'count' })).count, 2);
});
