const assert = require('node:assert/strict');
const { once } = require('node:events');
const http = require('node:http');
const { test } = require('node:test');
const { keyOf, startNode } = require('./harness');

const SILENT = Symbol('a node that is never heard');
const OBSERVE = { cmd: 'observe', key: 'price' };

/** A UNL of this node and its peers, each of which answers with the value given for it. */
function scriptedUnl(peerValues) {
  const nodes = ['self', ...peerValues].map((_, index) => ({ publicKey: keyOf(`node ${index}`) }));
  let listener;
  return {
    count: () => nodes.length,
    list: () => nodes,
    onMessage: (callback) => (listener = callback),
    async send(message) {
      listener(nodes[0], Buffer.from(message));
      for (const [index, value] of peerValues.entries()) {
        const ballot = JSON.stringify({ ...JSON.parse(message), values: [value] });
        if (value !== SILENT) listener(nodes[index + 1], Buffer.from(ballot));
      }
    },
  };
}

/** A node whose source answers with `body`. */
async function startOracle(t, body, peerValues) {
  const server = http.createServer((request, response) => response.end(body));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const sources = [{ key: 'price', url, path: 'data.0.usd', decimals: 2 }];
  const sourceTimeoutMs = peerValues.includes(SILENT) ? 500 : 30_000;
  const settings = { sources, sourceTimeoutMs, voteTimeoutMs: 100 };
  return startNode(t, settings, { ctx: { unl: scriptedUnl(peerValues) } });
}

const priced = (usd) => JSON.stringify({ data: [{ usd }] });
const stored = async (node) => (await node.read('ann', { cmd: 'read', key: 'price' })).datum;

test("stores what a majority saw, and never the caller's value", async (t) => {
  const node = await startOracle(t, priced(1.251), ['1.25', '7.00']);
  assert.equal((await node.send('ann', { ...OBSERVE, value: 99 })).value, '1.25');
  assert.deepEqual(await stored(node), { value: '1.25', ledger: 1 });
});

test('follows the majority when its own source is broken', async (t) => {
  const node = await startOracle(t, '<html>', ['2.00', '2.00']);
  assert.equal((await node.send('ann', OBSERVE)).value, '2.00');
});

test('half is not a majority', async (t) => {
  const node = await startOracle(t, priced(1), ['1.00', '2.00', '2.00']);
  assert.equal((await node.send('ann', OBSERVE)).agreed, false);
  assert.equal(await stored(node), null);
});

test('a majority of the nodes heard is not enough', async (t) => {
  const node = await startOracle(t, priced(1), ['1.00', SILENT, SILENT, SILENT]);
  assert.equal((await node.send('ann', OBSERVE)).agreed, false);
});

test('says how to add a source', async (t) => {
  assert.match((await startNode(t).send('ann', OBSERVE)).error, /src\/config\.json/);
});
