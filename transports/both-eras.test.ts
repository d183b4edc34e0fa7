import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { BIN, run } from '../test/cli.js';
import { PROBE, startServe, until } from '../test/serve.js';
import { httpClient } from './test-support/clients.js';

const REVISION = '2026-07-28';
const _meta = {
  'io.modelcontextprotocol/protocolVersion': REVISION,
  'io.modelcontextprotocol/clientCapabilities': {},
};
const ARGS = ['--plugin', PROBE];

let server;
beforeAll(async () => {
  server = await startServe([...ARGS, '--allow-origin', 'https://app.example.com']);
});

const TRANSPORTS = {
  stdio: () => new StdioClientTransport({ command: process.execPath, args: [BIN, ...ARGS] }),
  http: () => new StreamableHTTPClientTransport(new URL('/mcp', server.url)),
};

describe.each(Object.keys(TRANSPORTS))('on %s', (name) => {
  test('a client pinned to 2026-07-28 gets all that an earlier client gets', async () => {
    const versionNegotiation = { mode: { pin: REVISION } };
    const modern = new Client({ name: 'test', version: '0' }, { versionNegotiation });
    await modern.connect(TRANSPORTS[name]());
    const earlier = await httpClient(server.url);
    try {
      const names = async (client) => (await client.listTools()).tools.map((tool) => tool.name);
      expect(await names(modern)).toEqual(await names(earlier));
      expect(modern.getInstructions()).toContain('1. recommend_pattern');
      expect(earlier.getInstructions()).toContain('1. recommend_pattern');

      for (const request of [{ name: 'list_templates' }, { name: 'explain_error' }]) {
        expect(await modern.callTool(request)).toMatchObject(await earlier.callTool(request));
      }
      await expect(modern.callTool({ name: 'absent' })).rejects.toThrow('UNKNOWN_TOOL');
      const [{ uri }] = (await modern.listResources()).resources;
      expect(await modern.readResource({ uri })).toMatchObject(await earlier.readResource({ uri }));
      expect((await modern.getPrompt({ name: 'build_dapp' })).messages).toHaveLength(1);

      const updates = [];
      const onprogress = (update) => updates.push(update);
      await modern.callTool({ name: 'nap', arguments: { ms: 200 } }, { onprogress });
      expect(updates).toEqual([{ progress: 1, total: 2, message: 'napping' }]);

      const tagged = (tool) => ({ name: tool, arguments: { tag: name } });
      const state = async () => (await modern.callTool(tagged('state'))).structuredContent.state;
      const controller = new AbortController();
      const held = modern.callTool(tagged('hold'), { signal: controller.signal });
      await until(async () => (await state()) === 'waiting');
      controller.abort();
      await expect(held).rejects.toThrow(/abort/i);
      await until(async () => (await state()) === 'aborted');
    } finally {
      await Promise.all([modern.close(), earlier.close()]);
    }
  });
});

test('on stdio a client may probe and then fall back, and what it sent last is answered', async () => {
  const clientInfo = { name: 'test', version: '0' };
  const input = [
    { method: 'server/discover', params: { _meta } },
    {
      method: 'initialize',
      params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo },
    },
    { method: 'tools/call', params: { name: 'list_templates' } },
    { method: 'tools/call', params: { name: 'list_templates', _meta } },
  ].map((each, id) => JSON.stringify({ jsonrpc: '2.0', id, ...each }));
  const { stdout } = await run(process.execPath, [BIN], { input: input.join('\n') });
  const replies = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(replies.sort((a, b) => a.id - b.id).map(({ result }) => result)).toMatchObject([
    { supportedVersions: [REVISION] },
    { protocolVersion: '2025-11-25' },
    { structuredContent: {} },
    { structuredContent: {}, resultType: 'complete' },
  ]);
});

test('a page may send the headers of 2026-07-28, and they must match the body', async () => {
  const url = new URL('/mcp', server.url);
  const origin = 'https://app.example.com';
  const { headers } = await fetch(url, { method: 'OPTIONS', headers: { origin } });
  expect(headers.get('access-control-allow-headers')).toContain('mcp-method, mcp-name');
  expect(headers.get('access-control-expose-headers')).toContain('www-authenticate');

  const post = (method) =>
    fetch(url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        'mcp-protocol-version': REVISION,
        'mcp-method': method,
      },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list', params: { _meta } }),
    });
  expect((await post('tools/list')).status).toBe(200);
  expect((await (await post('prompts/list')).json()).error.code).toBe(-32020);
});
