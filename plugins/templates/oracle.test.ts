import { afterAll, describe, expect, test } from '@jest/globals';
import { startLoopback } from '../../test/loopback.js';
import { connect } from '../../test/mcp.js';
import { simulate } from '../simulator/index.js';
import { requireIn } from './test-support/projects.js';

const mcp = await connect();
afterAll(() => mcp.close());

const { files, entry } = await mcp.call('generate_contract', { template: 'oracle_consumer' });
const observe = (key, user = 'ann') => ({ user, data: { cmd: 'observe', key, value: 'mine' } });

/** One round in which node n sees `values[n - 1]`. */
function observeOnce(values, faults = {}) {
  return simulate({
    files,
    entry,
    executor: 'warm',
    nodes: values.length,
    stateFiles: { 'config.override.json': { sources: [{ key: 'k', file: 'k.json' }] } },
    privateFiles: values.map((content, at) => ({ path: 'k.json', content, nodes: [at + 1] })),
    rounds: [{ inputs: [observe('k')], ...faults }],
  });
}

describe('on a simulated cluster', () => {
  test.each([
    ['a bare majority', [1, 2, 1, 3, 1], {}, 1],
    ['a majority for a falsy value', [false, false, true], {}, false],
    ['a plurality', [1, 1, 2, 3, 4], {}, undefined],
    ['a tie', [1, 1, 2, 2], {}, undefined],
    ['a majority with a node down', [1, 1, 1, 2, 2], { down: [5] }, 1],
    [
      'two of the three nodes heard',
      [1, 1, 2, 1, 1],
      { nplLost: [{ from: 4 }, { from: 5 }, { to: 4 }, { to: 5 }] },
      undefined,
    ],
    ['a wide majority with a link lost', [1, 1, 1], { nplLost: [{ from: 1, to: 2 }] }, 1],
  ])('%s', async (_what, values, faults, value) => {
    const { verdict, rounds } = await observeOnce(values, faults);
    expect(verdict).toBe('agreed');
    const { data } = rounds[0].outputs[0];
    expect([data.agreed, data.value]).toEqual([value !== undefined, value]);
  });

  test.each([
    [[1, 1, 2], 'fork'],
    [[1, 1, 1, 2, 2], 'minority-overwritten'],
  ])('losing a deciding vote among %j does what the README says: %s', async (values, effect) => {
    const { divergence } = await observeOnce(values, { nplLost: [{ from: 1, to: 2 }] });
    expect(divergence).toMatchObject({ kind: 'state', effect });
  });

  test('each node fetches a URL once, however many users ask', async () => {
    let price = 1.25;
    const server = await startLoopback(() => ({ usd: (price += 0.001) }));
    const sources = [{ key: 'k', url: server.url, path: 'usd', decimals: 2 }];
    const { verdict, rounds } = await simulate({
      files,
      entry,
      allowHosts: [new URL(server.url).host],
      stateFiles: { 'config.override.json': { sources, sourceTimeoutMs: 60_000 } },
      rounds: [{ inputs: [observe('k'), observe('k', 'bob')] }],
    }).finally(server.close);
    expect(verdict).toBe('agreed');
    expect(rounds[0].outputs.map(({ data }) => data.value)).toEqual(['1.25', '1.25']);
    expect(server.requests).toHaveLength(3);
  });
});

test.each([
  [[{ key: 'a' }], /needs either "url" or "file"/],
  [[{ key: 'a', file: '../a' }], /sources\[0\]\.file/],
  [[{ key: 'a', url: 'prices.example' }], /sources\[0\]\.url/],
  [[{ key: '__proto__', file: 'a' }], /sources\[0\]\.key/],
  [Array(2).fill({ key: 'a', file: 'a' }), /Two sources/],
])('the sources %j stop the contract, with the reason', async (sources, error) => {
  const { TestNode } = requireIn(files)('./test/harness');
  const node = new TestNode({ sources });
  const reply = await node.send('ann', { cmd: 'whoami' }).finally(() => node.close());
  expect(reply).toMatchObject({ code: 'bad-config', error: expect.stringMatching(error) });
});
