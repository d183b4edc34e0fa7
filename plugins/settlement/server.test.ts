import { afterEach, expect, test } from '@jest/globals';
import { startLoopback } from '../../test/loopback.js';
import { requireFromBundle } from './test-support/project.js';

const { withServer } = (await requireFromBundle())('./xahau/server');

let server;
afterEach(() => server.close());

async function callFee(handle, timeoutMs = 60_000) {
  server = await startLoopback(handle);
  return withServer({ url: `${server.url}/api-key`, timeoutMs }, (call) => call('fee', { a: 1 }));
}

test('speaks JSON-RPC as xahaud does', async () => {
  expect(await callFee(() => ({ result: { drops: 1 } }))).toEqual({ drops: 1 });
  expect(server.requests).toMatchObject([
    { method: 'POST', body: '{"method":"fee","params":[{"a":1}]}' },
  ]);
});

test.each([
  ['slowDown', () => ({ result: { error: 'slowDown' } })],
  ['HTTP 503', (_, response) => response.writeHead(503).end('busy')],
  ['not JSON-RPC', (_, response) => response.end('<html>')],
  ['not JSON-RPC', () => ({})],
  ['the reply is over', (_, response) => response.end(Buffer.alloc(17 * 2 ** 20))],
])('fails with "%s", naming the host but not the path', async (words, handle) => {
  await expect(callFee(handle)).rejects.toThrow(new RegExp(`^fee at 127.0.0.1:\\d+: .*${words}`));
});

test.each([
  ['never starts', () => undefined],
  ['never ends', (_, response) => void response.write('{')],
])('gives up on a reply that %s', async (_, handle) => {
  await expect(callFee(handle, 200)).rejects.toThrow('no reply in time');
});
