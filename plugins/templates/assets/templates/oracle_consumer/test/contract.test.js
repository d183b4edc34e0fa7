const assert = require('node:assert/strict');
const { once } = require('node:events');
const http = require('node:http');
const { test } = require('node:test');
const { startNode } = require('./harness');

const OBSERVE = { cmd: 'observe', key: 'price' };
const read = (node) => node.read('ann', { cmd: 'read', key: 'price' });

/** An oracle with a request open, whose nodes have reported `seen`. Undefined is silence. */
async function afterReports(t, seen) {
  const sources = [{ key: 'price', file: 'price.json' }];
  const node = startNode(t, { sources }, { nodes: seen.length });
  await node.send('ann', { ...OBSERVE, value: 99 });
  await node.witness('feed', (index) => seen[index]);
  return node;
}

test("stores the median, and never the caller's value", async (t) => {
  const node = await afterReports(t, [1.25, 7, 1.24, undefined, undefined]);
  assert.deepEqual((await read(node)).datum, { value: 1.25, ledger: 2 });
});

test('reads a feed over HTTP', async (t) => {
  const server = http.createServer((_, response) => response.end('{"data":[{"usd":1.251}]}'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const sources = [{ key: 'price', url, path: 'data.0.usd', decimals: 2 }];
  const node = startNode(t, { sources, sourceTimeoutMs: 30_000 });
  await node.send('ann', OBSERVE);
  await node.witness('feed');
  assert.equal((await node.read('ann', { cmd: 'result', request: 1 })).value, '1.25');
});

test('is unknown when all have reported and there is no quorum', async (t) => {
  const node = await afterReports(t, ['open', 'closed', null]);
  const { status, datum } = await read(node);
  assert.deepEqual([status, datum], ['unknown', null]);
});

test('waits for a majority of the whole UNL, and then gives up', async (t) => {
  const node = await afterReports(t, [1, 1, undefined, undefined, undefined]);
  assert.equal((await read(node)).status, 'pending');
  await node.skipTo(13);
  assert.equal((await read(node)).status, 'unknown');
});

test('says how to add a source', async (t) => {
  assert.match((await startNode(t).send('ann', OBSERVE)).error, /src\/config\.json/);
});
