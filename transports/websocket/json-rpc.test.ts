import { beforeAll, expect, test } from '@jest/globals';
import { PROBE, startServe, until } from '../../test/serve.js';
import { openSocket, rpc, stateOf, toolCall } from '../test-support/wire.js';

const notice = (method, params) => ({ jsonrpc: '2.0', method, params });

let url, wire;
beforeAll(async () => {
  ({ url } = await startServe(['--plugin', PROBE]));
  wire = await openSocket(url);
});

test('lists tools with no handshake', async () => {
  const { result } = await wire.ask(rpc('tools/list'));
  expect(result.tools.map(({ name }) => name)).toContain('echo');
});

test.each([0, '', 'text', -1.5, null])('echoes the id %j', async (id) => {
  expect(await wire.ask(rpc('ping', undefined, id))).toEqual({ jsonrpc: '2.0', id, result: {} });
});

test('a batch answers each request, good or bad, and no notification', async () => {
  const replies = await wire.ask([rpc('ping', {}, 1), notice('ping'), 5, rpc('nope', {}, 2)]);
  expect(replies.map(({ id, error }) => [id, error?.code])).toEqual([
    [1, undefined],
    [null, -32600],
    [2, -32601],
  ]);
});

test('notifications run, and get no reply even when they fail', async () => {
  wire.send([notice('nope'), notice('tools/call', { name: 'nope' })]);
  wire.send(notice('tools/call', { name: 'nap', arguments: { ms: 1, tag: 'quiet' } }));
  await until(async () => (await stateOf(wire.ask, 'quiet')) === 'waiting');
  expect(wire.inbox).toEqual([]);
});

test('positional params are -32602', async () => {
  expect((await wire.ask(rpc('tools/call', ['echo']))).error.code).toBe(-32602);
});

test('only the connection that made a call can cancel it', async () => {
  const other = await openSocket(url);
  wire.send(toolCall('hold', { tag: 'mine' }, 0));
  await until(async () => (await stateOf(other.ask, 'mine')) === 'waiting');
  other.send(notice('notifications/cancelled', { requestId: 0 }));
  expect(await stateOf(other.ask, 'mine')).toBe('waiting');
  const reply = await wire.ask(notice('notifications/cancelled', { requestId: 0 }));
  expect(reply).toMatchObject({ id: 0, result: { isError: true } });
  expect(await stateOf(other.ask, 'mine')).toBe('aborted');
});
