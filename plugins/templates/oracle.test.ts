import { afterAll, describe, expect, test } from '@jest/globals';
import { connect } from '../../test/mcp.js';
import { simulate } from '../../simulator.js';
import { requireIn } from './test-support/projects.js';
import { UNVERSIONED } from './test-support/unversioned.js';

const mcp = await connect();
afterAll(() => mcp.close());

const { files, entry } = await mcp.call('generate_contract', { template: 'oracle_consumer' });
const URL = 'https://feed.example/';
const observe = (key, user = 'ann') => ({ user, data: { cmd: 'observe', key, value: 'mine' } });

/** Node n sees `values[n - 1]`. */
function setupFor(values) {
  const feeds = values.map((body, at) => ({ url: URL, body: { v: body }, nodes: [at + 1] }));
  return {
    ...{ files, entry, executor: 'warm', nodes: values.length, services: { feeds } },
    stateFiles: { 'config.override.json': { sources: [{ key: 'k', url: URL, path: 'v' }] } },
  };
}

/** `faults` strike in the round of the request. */
async function observeOnce(values, faults = {}, wait = 2) {
  const { verdict, rounds } = await simulate({
    ...setupFor(values),
    rounds: [
      { inputs: [observe('k')], ...faults },
      ...Array(wait).fill({}),
      { readonly: true, inputs: [{ user: 'ann', data: { cmd: 'result', request: 1 } }] },
    ],
  });
  const { status, value } = rounds.at(-1).outputs[0].data;
  return [verdict, status === 'agreed' ? value : status];
}

describe('on a simulated cluster', () => {
  test.each([
    ['a price that moves, and a liar', [1.01, 1.02, 900, 1.03, 1.04], 1.03],
    ['a majority for a falsy value', [false, false, true], false],
    ['no majority for any text', ['a', 'b', 'c'], 'unknown'],
  ])('%s', async (_what, values, outcome) => {
    expect(await observeOnce(values)).toEqual(['agreed', outcome]);
  });

  const FORKS = [
    ['a node 4.1 s late', { late: [{ node: 2, ms: 4100 }] }, [1, 1, 1]],
    ['a node paused for 10 s', { paused: [{ node: 2, ms: 10_000 }] }, [1, 1, 1]],
    ['a cut link', { nplLost: [{ from: 1, to: 2 }] }, [1, 1, 2]],
  ];
  const LOSS = ['every report lost once', { inputsLost: [1, 2, 3] }, [1, 1, 1]];

  test.each([...FORKS, LOSS])('settles with %s', async (_what, faults, values) => {
    expect(await observeOnce(values, faults, 5)).toEqual(['agreed', 1]);
  });

  test.each(FORKS)(
    'the vote over NPL of version 0.1.0 forks with %s',
    async (_what, faults, values) => {
      const old = UNVERSIONED.oracle_consumer.files;
      const rounds = [{ inputs: [observe('k')], ...faults }];
      expect(await simulate({ ...setupFor(values), files: old, rounds })).toMatchObject({
        verdict: 'diverged',
        divergence: { effect: 'fork' },
      });
    },
  );
});

test.each([
  [[{ key: 'a' }], /needs either "url" or "file"/],
  [[{ key: 'a', file: '../a' }], /sources\[0\]\.file/],
  [[{ key: 'a', url: 'prices.example' }], /sources\[0\]\.url/],
  [[{ key: '__proto__', file: 'a' }], /sources\[0\]\.key/],
  [[{ key: 'a', feeds: [{ url: URL }, { url: URL }] }], /a feed twice/],
  [Array(2).fill({ key: 'a', file: 'a' }), /Two sources/],
])('the sources %j stop the contract, with the reason', async (sources, error) => {
  const { TestNode } = requireIn(files)('./test/harness');
  const node = new TestNode({ sources });
  const reply = await node.send('ann', { cmd: 'whoami' }).finally(() => node.close());
  expect(reply).toMatchObject({ code: 'bad-config', error: expect.stringMatching(error) });
});
