import { beforeAll, describe, expect, test } from '@jest/globals';
import { until } from '../test/serve.js';
import { rpc, stateOf, toolCall, WIRES } from './test-support/wire.js';

const nested = (levels) => JSON.parse(`${'['.repeat(levels)}${']'.repeat(levels)}`);
const idLast = ({ id, ...rest }) => ({ ...rest, id });
const big = toolCall('echo', { value: 'x'.repeat(200_000) }, 7);

describe.each(Object.keys(WIRES))('over %s', (transport) => {
  let wire;
  beforeAll(async () => {
    wire = await WIRES[transport]({
      EVERNODE_MCP_MAX_MESSAGE_BYTES: '100000',
      EVERNODE_MCP_MAX_JSON_DEPTH: '10',
      EVERNODE_MCP_MAX_BATCH_SIZE: '3',
      EVERNODE_MCP_MAX_CALLS_IN_FLIGHT: '2',
    });
  });

  test.each([
    ['malformed JSON', '{"jsonrpc":"2.0","id":7,', null, -32700, /not valid JSON.*line 1/],
    ['an oversized message', big, transport === 'http' ? null : 7, -32600, /limit of 100000 bytes/],
    ['one with its id last', idLast(big), transport === 'http' ? null : 7, -32600, /TOO_LARGE/],
    ['deep nesting', toolCall('echo', { value: nested(8) }, 7), 7, -32600, /limit of 10 levels/],
    ['a long batch', [1, 2, 3, 4].map(() => rpc('ping')), null, -32600, /the limit is 3/],
    ['an empty batch', [], null, -32600, /batch is empty/],
    ['a bare value', '42', null, -32600, /must be an object/],
    ['no jsonrpc field', { id: 7, method: 'ping' }, 7, -32600, /"jsonrpc" must be "2.0"/],
    ['a method that is no string', rpc(5, {}, 7), 7, -32600, /"method" must be a string/],
    ['an id that is an object', rpc('ping', {}, {}), null, -32600, /"id" must be/],
    ['an unknown method', rpc('tools/eat', {}, 7), 7, -32601, /"tools\/eat"/],
    ['a call with no name', rpc('tools/call', {}, 7), 7, -32602, /params.name/],
    ['arguments that are a list', toolCall('echo', [], 7), 7, -32602, /params.arguments/],
    ['a tool named __proto__', toolCall('__proto__', {}, 7), 7, -32602, /No tool is named/],
  ])('%s gets an error, and the next call succeeds', async (_, message, id, code, words) => {
    expect(await wire.ask(message)).toMatchObject({
      id,
      error: { code, message: expect.stringMatching(words) },
    });
    const next = await wire.ask(toolCall('echo', { value: nested(7) }));
    expect(next.result.structuredContent).toEqual({ value: nested(7) });
  });

  test('a byte order mark and CRLF are accepted', async () => {
    expect((await wire.ask(`\uFEFF${JSON.stringify(rpc('ping'))}\r`)).result).toEqual({});
  });

  test('calls past the limit in flight are refused until one ends', async () => {
    wire.send(toolCall('hold', { tag: 'first' }, 'first'));
    await until(async () => (await stateOf(wire.ask, 'first')) === 'waiting');
    for (const id of ['second', 'third']) wire.send(toolCall('hold', { tag: id }, id));
    expect((await wire.next()).error.message).toMatch(/^SERVER_BUSY: .* 2 calls in flight/);

    wire.send({
      jsonrpc: '2.0',
      method: 'notifications/cancelled',
      params: { requestId: 'first' },
    });
    // MCP on stdio sends nothing for a cancelled call; the other two must end their exchange.
    if (transport !== 'stdio')
      expect((await wire.next()).result._meta.error.code).toBe('CANCELLED');
    await until(async () => (await wire.ask(rpc('ping'))).result);
  });
});

test.each(Object.keys(WIRES))('SIGTERM over %s lets a call finish, then exits 0', async (name) => {
  const wire = await WIRES[name]({ PROBE_ANNOUNCES: '1' });
  wire.send(toolCall('nap', { ms: 1500, tag: 'nap' }, 'nap'));
  await until(async () => (await stateOf(wire.ask, 'nap')) === 'waiting');
  expect(await wire.stop('SIGTERM')).toBe(0);
  expect(await wire.next()).toMatchObject({
    id: 'nap',
    result: { structuredContent: { ms: 1500 } },
  });
  expect(wire.stderr()).toContain('probe disposed');
});

test.each(Object.keys(WIRES))('a call over %s cannot outlast the drain limit', async (name) => {
  const wire = await WIRES[name]({ EVERNODE_MCP_DRAIN_MS: '200' });
  wire.send(toolCall('hold', { tag: 'stuck' }));
  await until(async () => (await stateOf(wire.ask, 'stuck')) === 'waiting');
  expect(await wire.stop('SIGTERM')).toBe(0);
  if (name !== 'stdio') expect((await wire.next()).result._meta.error.code).toBe('SHUTTING_DOWN');
});
