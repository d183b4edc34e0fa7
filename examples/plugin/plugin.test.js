import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { createServer } from 'evernode-mcp-kernel';
import { testRule } from 'evernode-mcp-kernel/determinism/testing';
import { simulate } from 'evernode-mcp-kernel/simulator';
import { generatedName } from './generated-name.js';
import plugin from './index.js';

const server = createServer({ plugins: [plugin] });
const call = async (name, args) => (await server.callTool(name, args)).structuredContent;
after(() => server.close());

test('ledgers_for rounds up', async () => {
  assert.deepEqual(await call('ledgers_for', { minutes: 1, roundtime_ms: 7000 }), { ledgers: 9 });
});

test('three nodes agree on the guestbook', async () => {
  const { files } = await call('generate_contract', { template: 'guestbook' });
  const { verdict, rounds } = await simulate({
    files,
    rounds: [
      { inputs: [{ user: 'alice', data: { cmd: 'sign', message: 'Hello' } }] },
      { inputs: [{ user: 'bob', data: { cmd: 'entries' } }], readonly: true },
    ],
  });
  assert.equal(verdict, 'agreed');
  assert.equal(rounds[1].outputs[0].data.entries[0].message, 'Hello');
});

const NAME = "require('unique-names-generator').uniqueNamesGenerator({})";
testRule(generatedName, {
  valid: [{ name: 'only logged', body: `console.log(${NAME});` }],
  invalid: [
    {
      name: 'sent',
      body: `const name = ${NAME};\nawait user.send({ name });`,
      findings: [{ line: 1, sinkLine: 2 }],
    },
  ],
});
