const assert = require('node:assert/strict');
const { test } = require('node:test');
const { keyOf, startNode } = require('./harness');

const textsOf = async (node, user) =>
  (await node.read(user, { cmd: 'list' })).notes.map(({ text }) => text);

test('keeps text as it is, for its owner', async (t) => {
  const node = startNode(t);
  const text = "'); DROP TABLE notes; --";
  assert.equal((await node.send('ann', { cmd: 'add', text })).noteId, 1);
  assert.deepEqual(await textsOf(node, 'ann'), [text]);
  assert.deepEqual(await textsOf(node, 'bob'), []);
  assert.equal((await node.read('bob', { cmd: 'get', id: 1 })).note.owner, keyOf('ann'));
});

test('only the owner edits, and the admin may remove', async (t) => {
  const node = startNode(t);
  await node.send('ann', { cmd: 'add', text: 'a' });
  assert.equal((await node.send('admin', { cmd: 'edit', id: 1, text: 'b' })).code, 'forbidden');
  assert.equal((await node.send('bob', { cmd: 'remove', id: 1 })).code, 'forbidden');
  assert.equal((await node.send('admin', { cmd: 'remove', id: 1 })).removed, 1);
  assert.equal((await node.send('ann', { cmd: 'add', text: 'c' })).noteId, 2);
});
