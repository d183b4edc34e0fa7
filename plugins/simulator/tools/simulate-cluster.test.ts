import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { runCli, tempFolder } from '../../../test/cli.js';
import { connect } from '../../../test/mcp.js';
import { contract, input, markedLine, PING } from '../test-support/contracts.js';

let mcp;
beforeAll(async () => {
  const modules = tempFolder({ 'node_modules/answer/index.js': 'module.exports = 42;' });
  mcp = await connect({ plugins: ['simulator'], env: { EVERNODE_MCP_SIMULATOR_MODULES: modules } });
});
afterAll(() => mcp.close());

const findTool = async ({ client }) =>
  (await client.listTools()).tools.find(({ name }) => name === 'simulate_cluster');

test('is mounted only on request, and is not read-only', async () => {
  const plain = await connect();
  expect(await findTool(plain).finally(() => plain.close())).toBeUndefined();
  expect((await findTool(mcp)).annotations.readOnlyHint).toBe(false);
});

test('a server beyond loopback refuses to start with it', async () => {
  const args = ['serve', '--host', '0.0.0.0', '--port', '0', '--plugin', 'simulator'];
  const { code, stderr } = await runCli(args, {
    env: { EVERNODE_MCP_TOKEN: 'a-token-for-this-test-only' },
  });
  expect([code, stderr]).toEqual([2, expect.stringContaining("runs the caller's code")]);
});

test('sends a string as it is and the rest as JSON, with packages from the settings', async () => {
  const source = contract(
    "for (const each of user.inputs) await send(require('answer') + String(await ctx.users.read(each)));",
  );
  const rounds = [{ inputs: [input('{{bob.publicKey}}'), input({ a: 1 }), input(null)] }];
  const report = await mcp.call('simulate_cluster', {
    files: { 'index.js': source },
    nodes: '2',
    rounds,
  });
  expect(report.verdict).toBe('agreed');
  expect(report.rounds[0].outputs).toEqual(
    ['42{{bob.publicKey}}', '42{"a":1}', '42null'].map((value) => input({ value })),
  );
});

test('gives the round, effect, diff and line of a divergence, and reports progress', async () => {
  const source = contract(
    "if (ctx.lclSeqNo === 2) fs.writeFileSync('at', String(Date.now())); // here",
  );
  const updates = [];
  const { structuredContent } = await mcp.client.callTool(
    {
      name: 'simulate_cluster',
      arguments: { files: { 'index.js': source }, rounds: [PING, PING] },
    },
    undefined,
    { onprogress: ({ message }) => updates.push(message) },
  );
  expect(structuredContent.divergence).toMatchObject({
    round: 2,
    kind: 'state',
    effect: 'healed',
    diff: expect.stringContaining('--- node 1: at'),
    causes: [{ source: 'clock', file: 'index.js', line: markedLine(source) }],
  });
  expect(updates[0]).toBe('Round 1: agreed');
});

test("a caller cannot widen the operator's sandbox", async () => {
  const moduleFolders = [tempFolder({ 'node_modules/other/index.js': '' })];
  const args = {
    files: { 'index.js': "require('other');" },
    rounds: [PING],
    moduleFolders,
  };
  expect(await mcp.callForError('simulate_cluster', args)).toContain('moduleFolders: no such');
});

test('a path that leaves the folder is an error', async () => {
  const args = { files: { 'index.js': '', '../a.js': '' }, rounds: [PING] };
  expect(await mcp.callForError('simulate_cluster', args)).toContain('INVALID_ARGUMENTS');
});
