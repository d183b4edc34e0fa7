// These hold for any contract on this runtime. Add tests of your own commands.
const assert = require('node:assert/strict');
const { test } = require('node:test');
const { keyOf, startNode } = require('./harness');

test('the contract starts, and knows who is calling', async (t) => {
  const reply = await startNode(t).send('ann', { cmd: 'whoami' });
  assert.equal(reply.publicKey, keyOf('ann'));
  assert.equal(reply.isAdmin, false);
});

test('input that is no command gets a reply, and does not break the round', async (t) => {
  const inputs = ['null', '{', { cmd: '__proto__' }, { cmd: 'whoami' }];
  const replies = await startNode(t).round(inputs.map((input) => ['ann', input]));
  assert.equal(replies.length, inputs.length);
  assert.ok(replies.every(({ code }) => code !== 'internal-error'));
});
