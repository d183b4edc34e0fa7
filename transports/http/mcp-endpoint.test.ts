import { beforeAll, expect, test } from '@jest/globals';
import { packagePath } from '../../core/index.js';
import { run, tempFolder } from '../../test/cli.js';
import { PROBE, startServe, until } from '../../test/serve.js';
import { post, rpc, stateOf, toolCall } from '../test-support/wire.js';

let url;
beforeAll(async () => ({ url } = await startServe(['--plugin', PROBE])));
const ask = async (message) => (await post(url, message)).json;

test.each(['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection'])(
  'passes the MCP conformance scenario %s',
  async (scenario) => {
    const suite = packagePath('node_modules/@modelcontextprotocol/conformance/dist/index.js');
    const args = [suite, 'server', '--url', `${url}/mcp`, '--scenario', scenario];
    const { code, stdout } = await run(process.execPath, args, { cwd: tempFolder() });
    expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
    expect(code).toBe(0);
  },
);

test('needs no handshake, and takes a session label that it never gave out', async () => {
  for (const headers of [{}, { 'mcp-session-id': 'from-another-replica' }]) {
    const { json } = await post(url, toolCall('echo', { value: 1 }), headers);
    expect(json.result.structuredContent).toEqual({ value: 1 });
  }
});

test('a cancellation spares the call of another client with the same id', async () => {
  const as = (label, message) => post(url, message, { 'mcp-session-id': label });
  const cancel = { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } };
  const held = ['ann', 'bob'].map((tag) => as(tag, toolCall('hold', { tag }, 1)));
  for (const tag of ['ann', 'bob'])
    await until(async () => (await stateOf(ask, tag)) === 'waiting');
  expect((await as('ann', cancel)).status).toBe(202);
  expect((await held[0]).json.result._meta.error.code).toBe('CANCELLED');
  expect(await stateOf(ask, 'bob')).toBe('waiting');
  await Promise.all([as('bob', cancel), held[1]]);
});

test('a batch with a repeated id is refused, since its answers could not be told apart', async () => {
  const { status, json } = await post(url, [rpc('ping', {}, 1), rpc('ping', {}, 1)]);
  expect([status, json.error.message]).toEqual([400, expect.stringContaining('the same id')]);
});

test('a plain fetch, which accepts anything, is answered; one that accepts no JSON is not', async () => {
  const body = JSON.stringify(toolCall('echo', { value: 1 }));
  const headers = { 'content-type': 'application/json' };
  const reply = await fetch(`${url}/mcp`, { method: 'POST', headers, body });
  expect((await reply.json()).result.structuredContent).toEqual({ value: 1 });
  expect((await post(url, body, { accept: 'text/html' })).status).toBe(406);
});

test('a malformed initialize names the field', async () => {
  const { id, error } = await ask(rpc('initialize', { capabilities: {} }, 7));
  expect([id, error.code]).toEqual([7, -32602]);
  expect(error.message).toMatch(/^INVALID_PARAMS: params.protocolVersion: required/);
});
