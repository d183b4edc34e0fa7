import { gzipSync } from 'node:zlib';
import { afterEach, expect, test } from '@jest/globals';
import { startLoopback } from '../../test/loopback.js';
import { until } from '../../test/serve.js';
import { httpClient } from './http-client.js';

let server;
afterEach(() => server.close());
async function request(handle, options) {
  server = await startLoopback(handle);
  return httpClient.request(`${server.url}/v3/secret-key?a=1`, options);
}

test('sends a query and JSON, and reads JSON', async () => {
  const options = { method: 'POST', query: { b: 'x&y', c: undefined }, json: { n: 1 } };
  const reply = await request(({ url, body }) => ({ search: url.search, body }), options);
  expect([reply.ok, reply.json()]).toEqual([true, { search: '?a=1&b=x%26y', body: '{"n":1}' }]);
});

test.each([
  [503, {}, 3],
  [503, { retries: 1 }, 2],
  [503, { method: 'POST' }, 1],
  [429, {}, 1],
  [404, {}, 1],
  [302, {}, 1],
])('status %i with %j is returned after %i tries', async (status, options, tries) => {
  const headers = { location: '/elsewhere', 'retry-after': '0' };
  const reply = await request((_, response) => response.writeHead(status, headers).end(), options);
  expect([reply.status, reply.ok, server.requests.length]).toEqual([status, false, tries]);
});

test('tries again after a dropped connection', async () => {
  const flaky = (_, response) => (server.requests.length === 1 ? response.destroy() : { ok: 1 });
  expect((await request(flaky)).json()).toEqual({ ok: 1 });
});

const bomb = gzipSync(Buffer.alloc(20_000_000));
test.each([
  ['a hang', 'HTTP_TIMEOUT', () => undefined, { timeoutMs: 200 }],
  [
    'a body that stalls',
    'HTTP_TIMEOUT',
    (_, response) => void response.write('{'),
    { timeoutMs: 200 },
  ],
  ['a large reply', 'SERVICE_FAILED', () => 'x'.repeat(1001), { maxBytes: 1000 }],
  [
    'a reply that inflates',
    'SERVICE_FAILED',
    (_, response) => response.setHeader('content-encoding', 'gzip').end(bomb),
    {},
  ],
  ['a dead server', 'HTTP_UNREACHABLE', (_, response) => response.destroy(), { retries: 0 }],
  ['a page', 'SERVICE_FAILED', (_, response) => response.end('<html>'), {}],
])('%s is %s, and names only the host', async (_, code, handle, options) => {
  const error = await request(handle, options)
    .then((reply) => reply.json())
    .catch((thrown) => thrown);
  expect(error).toMatchObject({ code, message: expect.stringContaining(new URL(server.url).host) });
  expect(error.message).not.toContain('secret-key');
});

test('cancelling closes the connection', async () => {
  const controller = new AbortController();
  let isClosed = false;
  const hang = (_, response) => {
    response.on('close', () => (isClosed = true));
    controller.abort(new Error('left'));
  };
  await expect(request(hang, { signal: controller.signal })).rejects.toThrow('left');
  await until(() => isClosed);
});
