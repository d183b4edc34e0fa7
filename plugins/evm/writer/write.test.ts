import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { PROVIDERS, startScriptedModel } from '../../../models/test-support/scripted-model.js';
import { closedAtTheEnd, connectEvm } from '../test-support/evm.js';

const fenced = (code) => `Here it is:\n\`\`\`solidity\n${code}\n\`\`\`\nEnjoy.`;
const BROKEN = 'contract Box {\n  uint n = missing;\n}';
const WORKING =
  'contract Box {\n  address owner;\n  function set(address a) external { owner = a; }\n}';
const request = ['writeContract', { userMessage: 'A box' }];

async function withModel(provider, script) {
  const model = await closedAtTheEnd(startScriptedModel(provider, script));
  return { model, evm: await connectEvm(model.env, { useWorkers: false }) };
}

test.each(PROVIDERS)(
  '%s is shown its errors, and the mended contract is audited and saved',
  async (provider) => {
    const { model, evm } = await withModel(provider, [fenced(BROKEN), fenced(WORKING)]);
    const written = await evm.call(...request);
    expect(written).toMatchObject({
      contractName: 'Box',
      compiled: true,
      attempts: 2,
      findings: [{ rule: 'unguarded-setter', line: 3 }],
    });
    expect(readFileSync(written.path, 'utf8')).toBe(`${WORKING}\n`);
    expect(model.requests[1].messages.at(-1).text).toContain(
      'Contract.sol:2:12: error: Undeclared identifier',
    );
  },
);

test('gives up after three drafts, and says that the last does not compile', async () => {
  const { model, evm } = await withModel('anthropic', () => BROKEN);
  expect(await evm.call(...request)).toMatchObject({
    compiled: false,
    warning: expect.stringContaining('does not compile'),
  });
  expect(model.requests).toHaveLength(3);
});

test.each([
  ['', /^MODEL_FAILED: The model wrote no contract/],
  ['I cannot write that contract for you.', /It said: "I cannot/],
  [{ status: 400, error: 'too long' }, /^MODEL_FAILED: .*HTTP 400: too long/],
  [{ status: 429 }, /^RATE_LIMITED/],
])('reports the reply %j', async (answer, error) => {
  const { evm } = await withModel('openai-compatible', () => answer);
  expect(await evm.callForError(...request)).toMatch(error);
});

test('with no model, names the settings', async () => {
  expect(await (await connectEvm()).callForError(...request)).toMatch(
    /^NO_MODEL: .*\n.*CLAUDE_API_KEY/,
  );
});
