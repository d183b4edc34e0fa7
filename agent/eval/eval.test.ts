import { expect, test } from '@jest/globals';
import { packagePath } from '../../core/index.js';
import { run, tempFolder } from '../../test/cli.js';
import { offlineEnv, startModel } from '../test-support/chat.js';
import { byMessage, calls } from '../test-support/script.js';
import { A } from '../test-support/talk.js';

const jsonl = (rows) => `\ufeff${rows.map((row) => JSON.stringify(row)).join('\r\n')}\r\n`;
const turn = (row, id, Query, action) => ({
  row,
  Conversation_id: id,
  Query,
  'Expected Action': action,
});

const folder = tempFolder({
  'evaluation.jsonl': jsonl([
    turn(3, '1', '0.5', 'prepareTransaction'),
    turn(2, '1', `send ETH to ${A}`, 'null'),
    turn(4, '2', 'my address and my balance', 'showAddress / getBalance'),
    turn(9, '4', 'gas on Base yesterday', 'getGasPrice'),
    turn(7, '3', 'yes', 'getBalance'),
  ]),
  'ablation.jsonl': jsonl([
    { row: 2, Query: 'my balance', 'Expected Output': 'true' },
    { row: 3, Query: 'tell me a joke', 'Expected Output': 'false' },
    { row: 5, Query: 'gas on Base', 'Expected Output': 'FALSE' },
  ]),
});

async function evaluate(args, env) {
  const options = { cwd: tempFolder(), env: { ...offlineEnv('http://127.0.0.1:1'), ...env } };
  const result = await run(process.execPath, [packagePath('dist/eval-agent.js'), ...args], options);
  return { ...result, last: result.stdout.trim().split('\n').at(-1) };
}

test('replays in row order, counts a wrong write, and lists lost follow-ups apart', async () => {
  const { stdout, last } = await evaluate([folder]);
  expect(last).toBe('{"relevance":0.6667,"action":0.6,"form":0.2,"wrongWrites":1}');
  expect(stdout).toMatch('the built-in interpreter');
  expect(stdout).toMatch(
    'lost their context: 0 of 1 right\n  row 7: "yes" gave confirmTransaction',
  );
});

test('--rows odd scores odd rows, with the even ones as their context', async () => {
  const { last } = await evaluate([folder, '--rows', 'odd']);
  expect(last).toBe('{"relevance":0.5,"action":0.3333,"form":0.3333,"wrongWrites":1}');
});

test('scores a configured model, and runs no tool', async () => {
  const model = await startModel(
    'gemini',
    byMessage([[/balance/, calls('writeContract', { userMessage: 'x' })]]),
  );
  const { stdout, last } = await evaluate([folder, '--rows', 'even'], model.env);
  expect(stdout).toMatch('Engine: scripted-main');
  expect(stdout).toMatch('gave writeContract, not showAddress / getBalance');
  expect(last).toBe('{"relevance":1,"action":0.5,"form":0,"wrongWrites":0}');
  expect(model.requests.filter(({ modelId }) => modelId === 'scripted-main')).toHaveLength(1);
});

test.each([
  [{}, /not a folder with a .jsonl file/],
  [{ 'a.jsonl': '\n{"row": 2}' }, /a.jsonl line 2 is not a labelled query/],
])('says what is wrong with %j', async (files, message) => {
  expect(await evaluate([tempFolder(files)])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});
