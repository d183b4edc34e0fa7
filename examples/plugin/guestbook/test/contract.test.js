const assert = require('node:assert/strict');
const { test } = require('node:test');
const { startNode } = require('./harness');

test('keeps a message, and refuses an empty one', async (t) => {
  const node = startNode(t);
  await node.send('ann', { cmd: 'sign', message: 'Hello' });
  assert.equal((await node.send('bob', { cmd: 'sign', message: '' })).code, 'invalid-field');
  const { entries } = await node.read('bob', { cmd: 'entries' });
  assert.deepEqual(
    entries.map(({ message }) => message),
    ['Hello'],
  );
});
