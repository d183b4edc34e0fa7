import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import fc from 'fast-check';
import { nodesUpTo, runRound, seededRandom } from './test-support/npl.js';
import { requireFromBundle } from './test-support/project.js';

const require = await requireFromBundle();
const { openBoard } = require('./xahau/board');
const { confirm } = require('./xahau/confirm');

const STEP_MS = 1000;

beforeAll(() => void jest.useFakeTimers());
afterAll(() => void jest.useRealTimers());

/** How many nodes apply the plan. */
async function appliers(nodes, voters, faults = {}, planOf = () => 'plan') {
  const results = await runRound(
    { size: nodes },
    async (ctx, node) => {
      const board = openBoard(ctx, STEP_MS);
      const isConfirmed = await confirm(board, planOf(node), { nodes, voters }, STEP_MS);
      await board.close();
      return isConfirmed;
    },
    faults,
  );
  return results.filter(Boolean).length;
}

const linksOf = (nodes) =>
  nodesUpTo(nodes).flatMap((from) =>
    nodesUpTo(nodes).flatMap((to) => (from === to ? [] : [`${from}>${to}`])),
  );
const without = (links) => ({ isLost: (from, to) => links.includes(`${from}>${to}`) });

test.each([1, 2, 3, 5])('all of %i healthy nodes apply a plan', async (nodes) => {
  expect(await appliers(nodes, Math.ceil(0.8 * nodes))).toBe(nodes);
});

test('four of five go on without a node that is down, deaf or of another mind', async () => {
  expect(await appliers(5, 4, { down: [2] })).toBe(4);
  expect(await appliers(5, 4, { isLost: (_, to) => to === 2 })).toBe(4);
  expect(await appliers(5, 4, {}, (node) => (node === 2 ? 'other' : 'plan'))).toBe(4);
});

test('none of three applies a plan that one lacks', async () => {
  expect(await appliers(3, 3, {}, (node) => (node === 2 ? null : 'plan'))).toBe(0);
});

test.each([3, 2])('no set of dead links splits three nodes that need %i votes', async (voters) => {
  const links = linksOf(3);
  const counts = new Set();
  for (let mask = 0; mask < 2 ** links.length; mask++) {
    counts.add(await appliers(3, voters, without(links.filter((_, at) => mask & (1 << at)))));
  }
  expect([...counts].sort()).toEqual(voters === 3 ? [0, 3] : [0, 2, 3]);
});

test.each([
  [5, 4],
  [5, 3],
  [7, 5],
])('no seeded set of dead links splits %i nodes that need %i votes', (nodes, voters) =>
  fc.assert(
    fc.asyncProperty(fc.subarray(linksOf(nodes)), async (dead) => {
      const count = await appliers(nodes, voters, without(dead));
      expect(count === 0 || count >= voters).toBe(true);
    }),
    { seed: 6, numRuns: 60 },
  ),
);

test('a late starter is waited for, or else no node applies the plan', async () => {
  const counts = [];
  for (let late = 1700; late <= 2300; late += 10) {
    counts.push(await appliers(3, 3, { startsAt: { 2: 90, 3: late } }));
  }
  expect(new Set(counts)).toEqual(new Set([3, 0]));
});

test('losing three messages in ten at random splits no round', async () => {
  const random = seededRandom('loss');
  const counts = new Set();
  for (let round = 0; round < 100; round++) {
    counts.add(await appliers(3, 3, { isLost: () => random() < 0.3 }));
  }
  expect(counts).toEqual(new Set([3]));
});

// The limit that docs/settlement.md states.
test('a link that dies just before the last step splits three nodes, but not five', async () => {
  const worstOver = async (nodes, voters) => {
    const counts = new Set();
    for (let diesAt = 0; diesAt <= 150; diesAt += 10) {
      const isLost = (from, to, at) => from === 1 && to === 2 && at >= diesAt;
      counts.add(await appliers(nodes, voters, { isLost }));
    }
    return [...counts].sort();
  };
  expect(await worstOver(3, 3)).toEqual([0, 2, 3]);
  expect(await worstOver(5, 4)).toEqual([5]);
});
