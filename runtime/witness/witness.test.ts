import { once } from 'node:events';
import net from 'node:net';
import { afterEach, describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { settle } from '../feeds.js';
import { deriveKeys } from '../port/keys.js';
import { TestNode } from '../testing.js';
import { connectThroughRelay } from './relay.js';
import { subjectOf, writeReport } from './report.js';

const contract = {
  version: 1,
  initialState: () => ({ seen: [] }),
  commands: { ask: { run: ({ requests }) => void requests.open('w', 'x', { expiresIn: 9 }) } },
  witnesses: {
    w: {
      decide({ state }, _, { reports, quorum }) {
        state.seen = reports.map(({ value }) => value);
        return reports.length >= quorum;
      },
    },
  },
};

describe('a report', () => {
  let node;
  afterEach(() => node.close());
  async function ask() {
    node = new TestNode({ contract, settings: {} });
    await node.send('ann', { cmd: 'ask' });
    return node.requests('w')[0];
  }
  const seen = () => node.inspect().state.seen;

  test('counts once for each node, gets no reply, and closes its request at the quorum', async () => {
    const request = await ask();
    expect(await node.round([node.report(0, request, 1), node.report(0, request, 2)])).toEqual([]);
    expect([seen(), node.requests('w')]).toEqual([[1], [request]]);
    await node.round([node.report(2, request, 3)]);
    await node.round([node.report(1, request, 4)]);
    expect([seen(), node.requests('w')]).toEqual([[1, 3], []]);
  });

  test.each([
    [
      'a stranger',
      (request) => writeReport(deriveKeys('a', 'b'), [[subjectOf('test', request), 1]]),
    ],
    [
      'another contract',
      (request) => writeReport(node.nodes[0], [[subjectOf('other', request), 1]]),
    ],
    ['another state', (request) => node.report(0, { ...request, data: 'y' }, 1)[1]],
    ['a changed value', (request) => node.report(0, request, 1)[1].replace(',1]]', ',2]]')],
    ['too large a value', (request) => node.report(0, request, 'x'.repeat(70_000))[1]],
    [
      'no signature',
      () => JSON.stringify({ witness: node.nodes[0].publicKey, seen: [], sig: 'z' }),
    ],
  ])('of %s counts for nothing', async (_what, forge) => {
    const request = await ask();
    await node.round([['eve', forge(request)]]);
    expect([seen(), node.requests('w')]).toEqual([[], [request]]);
  });
});

test('a minority of liars never moves a value outside what the others saw', () => {
  const honest = fc.array(fc.double({ min: 1, max: 2, noNaN: true }), {
    minLength: 2,
    maxLength: 5,
  });
  const property = fc.property(honest, fc.array(fc.jsonValue()), (truths, lies) => {
    const all = [...lies.slice(0, truths.length - 1), ...truths];
    const value = settle(all, (all.length >> 1) + 1);
    if (value === undefined) return truths.length === 2;
    return value >= Math.min(...truths) && value <= Math.max(...truths);
  });
  fc.assert(property, { seed: 1 });
  expect([settle([1, 9], 2), settle([1, 1.005], 2), settle([1], 2)]).toEqual([
    undefined,
    1,
    undefined,
  ]);
});

(process.platform === 'win32' ? test.skip : test)(
  'the relay keeps a connection open after the contract has closed its own',
  async () => {
    const server = net.createServer((socket) => socket.pipe(socket)).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const accepted = once(server, 'connection');
    const target = { host: '127.0.0.1', port: server.address().port };
    const socket = await connectThroughRelay(target, 60_000, 3000);
    socket.write('report');
    expect(String(await once(socket, 'data'))).toBe('report');
    socket.destroy();

    const [atNode] = await accepted;
    await new Promise((resolve) => setTimeout(resolve, 300));
    expect(atNode.readyState).toBe('open');
    atNode.destroy();
    server.close();
  },
);
