import { beforeAll, describe, expect, test } from '@jest/globals';
import { secretsFrom } from '../../secrets/test-support/samples.js';
import { PROBE, startServe, until } from '../../test/serve.js';
import { httpClient } from '../test-support/clients.js';
import { http, openSocket, post, rpc, toolCall } from '../test-support/wire.js';

const TOKEN = 'a+long/token=for~tests';
const AUTHORIZED = { authorization: `Bearer ${TOKEN}` };
const APP = 'https://app.example';

let server;
beforeAll(async () => {
  server = await startServe(['--plugin', PROBE, '--allow-origin', `${APP}/`], {
    EVERNODE_MCP_TOKEN: TOKEN,
    EVERNODE_MCP_ALLOWED_HOSTS: 'MCP.example',
  });
});

const ENTRANCES = {
  '/mcp': [200, (headers) => post(server.url, rpc('ping'), headers)],
  '/metrics': [200, (headers) => http(`${server.url}/metrics`, { headers })],
  '/ws': [101, (headers) => openSocket(server.url, { headers })],
};

describe.each(Object.entries(ENTRANCES))('%s', (_, [admitted, knock]) => {
  test.each([
    [{}],
    [{ authorization: `bearer  ${TOKEN}` }],
    [{ host: 'localhost:1234' }],
    [{ host: 'mcp.EXAMPLE' }],
    [{ origin: APP }],
    [{ host: 'mcp.example', origin: 'https://mcp.example' }],
  ])('lets in %j', async (headers) => {
    expect((await knock({ ...AUTHORIZED, ...headers })).status).toBe(admitted);
  });

  test.each([
    [{ host: 'evil.example' }, 'FORBIDDEN'],
    [{ host: 'localhost.evil.example' }, 'FORBIDDEN'],
    [{ host: 'evil.example', origin: 'http://evil.example' }, 'FORBIDDEN'],
    [{ origin: 'https://evil.example' }, 'FORBIDDEN'],
    [{ origin: `${APP}.evil.example` }, 'FORBIDDEN'],
    [{ origin: 'http://app.example' }, 'FORBIDDEN'],
    [{ origin: 'http://localhost:1' }, 'FORBIDDEN'],
    [{ origin: 'null' }, 'FORBIDDEN'],
  ])('refuses %j with 403, even with the token', async (headers, code) => {
    const { status, json } = await knock({ ...AUTHORIZED, ...headers });
    expect([status, json.error.data.code]).toEqual([403, code]);
  });

  test.each([
    [{}],
    [{ authorization: 'Bearer' }],
    [{ authorization: TOKEN }],
    [{ authorization: `Basic ${TOKEN}` }],
    [{ authorization: `Bearer ${TOKEN}x` }],
    [{ authorization: `Bearer ${TOKEN.slice(0, -1)}` }],
  ])('refuses %j with 401', async (headers) => {
    const { status, json } = await knock(headers);
    expect([status, json.error.data.code]).toEqual([401, 'UNAUTHORIZED']);
  });
});

test('a browser gives the token as a subprotocol, which is not echoed', async () => {
  const offer = (token) => [`bearer.${Buffer.from(token).toString('base64url')}`, 'jsonrpc'];
  const { socket, ask } = await openSocket(server.url, { protocols: offer(TOKEN), origin: APP });
  expect(socket.protocol).toBe('jsonrpc');
  expect((await ask(rpc('ping'))).result).toEqual({});
  expect((await openSocket(server.url, { protocols: offer('wrong') })).status).toBe(401);
});

test('a token in the URL is not accepted', async () => {
  const query = `?token=${encodeURIComponent(TOKEN)}&access_token=${encodeURIComponent(TOKEN)}`;
  expect((await openSocket(server.url, { path: `/ws${query}` })).status).toBe(401);
  expect((await http(`${server.url}/metrics${query}`)).status).toBe(401);
});

test('the token is checked on every request, not only the first', async () => {
  const client = await httpClient(server.url, AUTHORIZED);
  expect(await client.ping()).toEqual({});
  const label = { 'mcp-session-id': client.transport.sessionId };
  const { status, headers } = await post(server.url, rpc('ping'), label);
  expect([status, headers['www-authenticate']]).toEqual([401, 'Bearer']);
  await client.close();
});

test('an allowed origin gets CORS headers, on a preflight and on a refusal too', async () => {
  const preflight = (origin) =>
    http(`${server.url}/mcp`, { method: 'OPTIONS', headers: { origin } });
  expect(await preflight(APP)).toMatchObject({
    status: 204,
    headers: {
      'access-control-allow-origin': APP,
      'access-control-allow-headers': expect.stringContaining('authorization'),
    },
  });
  for (const headers of [{}, AUTHORIZED]) {
    const reply = await post(server.url, rpc('ping'), { origin: APP, ...headers });
    expect(reply.headers['access-control-allow-origin']).toBe(APP);
  }
  const foreign = await preflight('https://evil.example');
  expect([foreign.status, foreign.headers['access-control-allow-origin']]).toEqual([
    403,
    undefined,
  ]);
});

test('/healthz needs no token, and other paths and methods say what to use', async () => {
  expect((await http(`${server.url}/healthz`)).json.status).toBe('ok');
  const statusOf = async (path) => (await http(server.url + path, { headers: AUTHORIZED })).status;
  expect(await Promise.all(['/', '/mcp', '/ws'].map(statusOf))).toEqual([404, 405, 426]);
  expect((await openSocket(server.url, { path: '/mcp', headers: AUTHORIZED })).status).toBe(404);
});

test('a request id that is a secret is replaced', async () => {
  const id = secretsFrom(1).edSeed.secret;
  const { headers } = await post(server.url, rpc('ping'), { ...AUTHORIZED, 'x-request-id': id });
  expect(headers['x-request-id']).toMatch(/^[\w.-]+$/);
  expect(headers['x-request-id']).not.toBe(id);
});

test('a call is logged and counted, without its arguments or the token', async () => {
  const call = toolCall('echo', { value: `private source ${TOKEN}` });
  const reply = await post(server.url, call, { ...AUTHORIZED, 'x-request-id': 'from-proxy' });
  expect(reply.json.result.structuredContent.value).toBe('private source [redacted]');
  expect(await until(() => server.logs().find(({ tool }) => tool === 'echo'))).toEqual({
    time: expect.any(String),
    level: 'info',
    message: 'call',
    requestId: 'from-proxy',
    transport: 'http',
    tool: 'echo',
    durationMs: expect.any(Number),
    outcome: 'ok',
  });
  expect(server.stderr()).not.toMatch(/private source|for~tests/);
  const { text } = await http(`${server.url}/metrics`, { headers: AUTHORIZED });
  expect(text).toContain('evernode_mcp_calls_total{tool="echo",transport="http",outcome="ok"} 1');
  expect(text).toMatch(/evernode_mcp_refusals_total\{code="UNAUTHORIZED"\} [1-9]/);
});
