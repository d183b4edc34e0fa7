import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { fuzz, simulate } from '../index.js';
import { contract, markedLine } from '../test-support/contracts.js';
import { commands, SHIPS_ONCE, shop } from '../test-support/shop.js';

const CLOCK_BUG = shop('order.at = Date.now(); // here');
const sentIn = ({ rounds }) => rounds.flatMap(({ inputs = [] }) => inputs.map(({ data }) => data));

function labelled(set, id) {
  const lines = readFileSync(`test/fixtures/search/${set}.jsonl`, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line)).find((each) => each.id === id);
}

test('finds a fork three commands deep, and gives the shortest scenario that replays', async () => {
  const files = { 'index.js': CLOCK_BUG };
  const { verdict, divergence, scenario } = await fuzz({ files, runs: 2000, workers: 1 });
  expect(verdict).toBe('diverged');
  expect(divergence.causes).toMatchObject([{ source: 'clock', line: markedLine(CLOCK_BUG) }]);
  expect(sentIn(scenario)).toEqual([
    { cmd: 'order' },
    { cmd: 'pay', id: 'order-1' },
    { cmd: 'ship', id: 'order-1' },
  ]);
  expect((await simulate({ files, ...scenario, executor: 'warm' })).verdict).toBe('diverged');
});

test('finds a broken invariant, starting from the project’s scenario', async () => {
  const scenario = JSON.stringify({ nodes: 2, rounds: commands('order', 'pay', 'ship') });
  const files = { 'index.js': shop(), 'invariants.js': SHIPS_ONCE, 'scenario.json': scenario };
  const report = await fuzz({ files, runs: 2000, workers: 1 });
  expect(report).toMatchObject({
    verdict: 'violated',
    violation: { invariant: 'shipsOnce' },
    nodes: 2,
  });
  expect(sentIn(report.scenario).map(({ cmd }) => cmd)).toEqual(['order', 'pay', 'ship', 'ship']);
});

test('a seed and a number of runs give one result on any number of cores, with each throw once', async () => {
  const options = { files: { 'index.js': shop() }, runs: 300, seed: 5, nodes: 2, lcov: true };
  const report = await fuzz({ ...options, workers: 1 });
  expect(await fuzz({ ...options, workers: 2 })).toEqual(report);
  expect(report).toMatchObject({
    verdict: 'agreed',
    runs: 300,
    commands: ['order', 'pay', 'ship'],
  });
  expect(report.scenario).toBeUndefined();
  const lines = report.problems.map(({ line }) => line);
  expect(lines).toEqual([...new Set(lines)]);
  expect(report.problems).toContainEqual(
    expect.objectContaining({ kind: 'threw', line: 27, droppedInputs: [expect.anything()] }),
  );
});

test('a node that is down is tried on a cluster that should survive it', async () => {
  const { files, entry } = labelled('cases', 'fault-serial');
  const { verdict, scenario, summary } = await fuzz({ files, entry, runs: 500, workers: 1 });
  expect([verdict, scenario.nodes]).toEqual(['diverged', 5]);
  expect(summary).toMatch(/node \d misses a ledger/);
});

test.each([
  ['a dotted command', 'parcel-locker'],
  ['a balance to fund, and an id that is echoed', 'ev-charging'],
  ['a name inside a route', 'wiki-shared-page'],
  ['a wait that was first met by repeating a command', 'cheese-cave'],
])('finds a fork behind %s, and gives a short scenario', async (_what, id) => {
  const { files, entry, witness } = labelled('more-styles', id);
  const { verdict, scenario } = await fuzz({ files, entry, runs: 1500, workers: 1 });
  expect(verdict).toBe('diverged');
  expect(scenario.rounds.length).toBeLessThanOrEqual(2 * witness.rounds.length);
});

test('a search that gets no command through is inconclusive', async () => {
  const source = contract(
    `if (!user) return;
  const digest = require('crypto').createHash('sha256').update(await ctx.users.read(user.inputs[0])).digest('hex');
  if (digest !== '${'0'.repeat(64)}') return send('no');
  fs.writeFileSync('open', '');
  await send('yes');`,
  );
  const report = await fuzz({ files: { 'index.js': source }, runs: 60, nodes: 2, workers: 1 });
  expect(report).toMatchObject({ verdict: 'inconclusive', problems: [{ kind: 'untested' }] });
});
