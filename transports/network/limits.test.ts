import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, test } from '@jest/globals';
import { PROBE, startServe, until } from '../../test/serve.js';
import {
  http,
  MCP_HEADERS,
  openSocket,
  post,
  rpc,
  stateOf,
  toolCall,
} from '../test-support/wire.js';

const serve = (env, ...args) => startServe(['--plugin', PROBE, ...args], env);
const from = (address) => ({ 'x-forwarded-for': address });
const gauge = async (url, name) =>
  Number(
    new RegExp(`^evernode_mcp_${name} (\\d+)`, 'm').exec((await http(`${url}/metrics`)).text)[1],
  );

function rawPost(url, ...messages) {
  const socket = connect(new URL(url).port, '127.0.0.1').on('error', () => undefined);
  for (const body of messages.map((message) => JSON.stringify(message))) {
    const headers = { ...MCP_HEADERS, host: 'localhost', 'content-length': body.length };
    const lines = Object.entries(headers).map((pair) => pair.join(': '));
    socket.write(['POST /mcp HTTP/1.1', ...lines, '', body].join('\r\n'));
  }
  return socket;
}

test('HTTP and WebSocket share one rate limit, in which a batch counts in full', async () => {
  const { url } = await serve({ EVERNODE_MCP_RATE_LIMIT: '4' });
  const { ask } = await openSocket(url);
  expect((await post(url, [rpc('ping'), rpc('ping')])).status).toBe(200);
  const replies = await ask([rpc('ping'), rpc('ping'), rpc('ping')]);
  expect(replies.map(({ error }) => error?.data.code)).toEqual([
    undefined,
    undefined,
    'RATE_LIMITED',
  ]);
  expect(replies[2].error.data.retryAfterSeconds).toBeGreaterThan(0);

  const { status, headers, json } = await post(url, rpc('ping', {}, 9), from('192.0.2.1'));
  expect([status, json.id]).toEqual([429, 9]);
  expect(json.error.message).toContain('4 calls a minute');
  expect(Number(headers['retry-after'])).toBeGreaterThan(0);
  expect((await http(`${url}/healthz`)).status).toBe(200);
});

test('an initialize in a batch does not make the rest of it free', async () => {
  const { url } = await serve({ EVERNODE_MCP_RATE_LIMIT: '2' });
  const clientInfo = { name: 'test', version: '1' };
  const hello = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo };
  const batch = [rpc('initialize', hello), rpc('ping'), rpc('ping'), rpc('ping')];
  expect((await post(url, batch)).status).toBe(429);
});

test('behind a trusted proxy each client has its own limit, which it cannot forge', async () => {
  const { url } = await serve({ EVERNODE_MCP_RATE_LIMIT: '1' }, '--trust-proxy', 'loopback');
  const statuses = [];
  const clients = ['192.0.2.1', '192.0.2.2', '192.0.2.9, 192.0.2.1', '192.0.2.2:5555'];
  for (const client of [...clients, '2001:db8::1', '2001:db8::2', '2001:db8:1::1']) {
    statuses.push((await post(url, rpc('ping'), from(client))).status);
  }
  expect(statuses).toEqual([200, 200, 429, 429, 200, 429, 200]);
  const { ask } = await openSocket(url, { headers: from('192.0.2.1') });
  expect((await ask(rpc('ping'))).error.data.code).toBe('RATE_LIMITED');
});

test("one client's calls in flight leave room for another's", async () => {
  const env = { EVERNODE_MCP_MAX_CALLS_IN_FLIGHT_PER_CLIENT: '1' };
  const { url } = await serve(env, '--trust-proxy', '127.0.0.1');
  const greedy = await openSocket(url, { headers: from('192.0.2.1') });
  greedy.send(toolCall('hold', { tag: 'a' }));
  expect((await greedy.ask(rpc('ping'))).error.data.code).toBe('TOO_MANY_CALLS');
  expect((await post(url, rpc('ping'), from('192.0.2.1'))).status).toBe(429);
  expect((await post(url, rpc('ping'), from('192.0.2.2'))).status).toBe(200);
});

test('connections past the limit are told so, until one closes', async () => {
  const { url } = await serve({ EVERNODE_MCP_MAX_CONNECTIONS: '2' });
  const [{ socket }] = [await openSocket(url), await openSocket(url)];
  for (const { status, json } of [await openSocket(url), await post(url, rpc('ping'))]) {
    expect([status, json.error.data.code]).toEqual([503, 'TOO_MANY_CONNECTIONS']);
  }
  socket.close();
  await until(async () => (await post(url, rpc('ping'))).status === 200);
});

test('a client that leaves cancels its work, pipelined requests included', async () => {
  const { url } = await serve();
  const { ask } = await openSocket(url);
  const leaver = await openSocket(url);
  leaver.send(toolCall('hold', { tag: 'ws' }));
  const socket = rawPost(url, toolCall('hold', { tag: 'one' }), toolCall('hold', { tag: 'two' }));
  const allAre = async (state) => {
    for (const tag of ['ws', 'one', 'two']) if ((await stateOf(ask, tag)) !== state) return false;
    return true;
  };
  await until(() => allAre('waiting'));
  leaver.socket.terminate();
  socket.destroy();
  await until(() => allAre('aborted'));
  expect(await gauge(url, 'calls_in_flight')).toBe(0);
});

test('a WebSocket that stops reading is dropped, and others are served', async () => {
  const server = await serve({ EVERNODE_MCP_MAX_BUFFERED_BYTES: '1000000' });
  const slow = await openSocket(server.url);
  slow.socket.pause();
  for (let count = 0; count < 20; count++) slow.send(toolCall('bulk', { bytes: 1_000_000 }));
  await until(() => server.logs().some(({ outcome }) => outcome === 'SLOW_READER'));
  slow.socket.resume();
  await slow.closed;
  expect(slow.inbox.length).toBeLessThan(20);
  expect((await post(server.url, rpc('ping'))).status).toBe(200);
});

test('dead and stalled connections are reaped, but a quiet, living one is not', async () => {
  const { url } = await serve({ EVERNODE_MCP_HEARTBEAT_MS: '700' });
  const living = await openSocket(url);
  const longCall = post(url, toolCall('nap', { ms: 3000 }));
  const dead = await openSocket(url, { autoPong: false });
  const silent = connect(new URL(url).port, '127.0.0.1').resume();
  const silentClosed = once(silent, 'close');
  const notReading = rawPost(url, toolCall('bulk', { bytes: 10_000_000 })).pause();

  expect((await dead.closed).code).toBe(1006);
  await silentClosed;
  expect((await longCall).json.result.structuredContent).toEqual({ ms: 3000 });
  await until(async () => (await gauge(url, 'calls_in_flight')) === 0);
  expect((await living.ask(rpc('ping'))).result).toEqual({});
  notReading.destroy();
});

test('a body with no stated length is bounded too, and a huge frame closes with 1009', async () => {
  const { url } = await serve({ EVERNODE_MCP_MAX_MESSAGE_BYTES: '1000' });
  const call = toolCall('echo', { value: 'x'.repeat(5000) });
  expect((await post(url, call, { 'transfer-encoding': 'chunked' })).status).toBe(413);
  const { send, closed } = await openSocket(url);
  send(call);
  expect((await closed).code).toBe(1009);
});
