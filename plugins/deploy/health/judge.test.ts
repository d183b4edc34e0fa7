// The watch and the verdict, on model clusters and a clock that takes no time.
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { findForks } from './forks.js';
import { judge } from './judge.js';
import { watch } from './watch.js';
import { WatchedNode } from './watched-node.js';

const START = 1e12;
const TIP = 1000;
const UNL = ['a', 'b', 'c', 'd', 'e'];
const everyone = (own = {}) => UNL.map((key) => ({ key, ...own[key] }));

/**
 * A ledger closes every `pace` ms, the last one `phase` ms before the start, until `stopsAt`. A node
 * may be `stuckAt` a ledger, differ from `forksAt`, or be gone from `diesAt`.
 */
async function inspectModel(
  members,
  {
    roundTime = 1000,
    pace = roundTime,
    phase = 0,
    stopsAt = Infinity,
    vote = 'synced',
    seconds = 42,
    skew = 0,
    threshold,
  } = {},
) {
  let time = 0;
  const clock = { now: () => START + time + skew, sleep: async (ms) => (time += ms) };
  const nodeOf = async (
    { key, stuckAt = Infinity, forksAt = Infinity, diesAt = Infinity, ledgerAt, down, ...fields },
    at,
  ) => {
    const url = `wss://${key}${at}`;
    if (down) return { url, state: 'down' };
    const hashOf = (seqNo) => `${seqNo >= forksAt ? key : ''}${seqNo}`;
    const port = {
      async status() {
        if (time >= diesAt) return void (port.failure = { state: 'down', detail: 'gone' });
        const seqNo =
          ledgerAt?.(time) ??
          Math.min(stuckAt, TIP + Math.floor((Math.min(time, stopsAt) + phase) / pace));
        const usual = {
          voteStatus: vote,
          roundTime,
          currentUnl: UNL,
          peers: 4,
          contractExecutionEnabled: true,
        };
        return { ledgerSeqNo: seqNo, ledgerHash: hashOf(seqNo), ...usual, ...fields };
      },
      ledger: async (seqNo) => ({
        seqNo,
        hash: hashOf(seqNo),
        timestamp: START - phase + (seqNo - TIP) * pace,
      }),
    };
    return new WatchedNode(url, key, port, await port.status());
  };
  const entries = await Promise.all(members.map(nodeOf));
  const nodes = entries.filter((entry) => entry instanceof WatchedNode);
  const watched = await watch(
    nodes,
    seconds * 1000,
    { signal: new AbortController().signal, progress() {} },
    clock,
  );
  const forks = await findForks(nodes.filter(({ isLive }) => isLive));
  const report = judge({ entries, watched, forks, threshold });
  return {
    ...report,
    states: report.nodes.map(({ state }) => state).join(' '),
    ids: report.problems.map(({ id }) => id).join(' '),
  };
}

const timing = fc
  .record({
    roundTime: fc.constantFrom(1, 50, 1000, 2000, 8000, 30_000, 120_000, 3_600_000),
    contractMs: fc.constantFrom(0, 0, 3000, 20_000, 100_000, 290_000),
    share: fc.double({ min: 0, max: 0.999, noNaN: true }),
    seconds: fc.constantFrom(1, 10, 42, 300),
  })
  .map(({ roundTime, contractMs, share, seconds }) => {
    const pace = roundTime + contractMs;
    return { roundTime, pace, phase: Math.floor(share * pace), seconds };
  });
const SEEDED = { seed: 19, numRuns: 150 };

test('a slow cluster is never called stopped, even by a wrong clock', () =>
  fc.assert(
    fc.asyncProperty(timing, fc.constantFrom(0, -7.2e6, 7.2e6), async (model, skew) => {
      const { status, closing } = await inspectModel(everyone(), { ...model, skew });
      expect(closing).not.toBe(false);
      if (model.pace <= model.seconds * 1000) expect(status).toBe('healthy');
    }),
    SEEDED,
  ));

test('a stopped cluster is never called closing, and is called stopped given the time', () =>
  fc.assert(
    fc.asyncProperty(
      timing,
      fc.constantFrom('synced', 'desync', 'unreliable'),
      async (model, vote) => {
        const { status, closing } = await inspectModel(everyone(), { ...model, vote, stopsAt: 0 });
        expect([status === 'healthy', closing === true]).toEqual([false, false]);
        if (Math.max(4 * model.pace, 30_000) <= model.seconds * 1000)
          expect(status).toBe('stopped');
      },
    ),
    SEEDED,
  ));

const STOPPED = { stopsAt: 0, vote: 'unreliable' };
const [down, stuck] = [{ down: true }, { stuckAt: 990, voteStatus: 'desync' }];
const only = (...keys) => keys.map((key) => ({ key }));

test.each([
  ['all is well', everyone(), {}, { status: 'healthy', quorum: { survivesFailures: 1 } }],
  [
    'a threshold that is given',
    everyone(),
    { threshold: 60 },
    { quorum: { votesNeeded: 3, survivesFailures: 2 }, notes: [] },
  ],
  [
    'a fork',
    everyone({ c: { forksAt: 995 } }),
    {},
    { status: 'degraded', states: 'ok ok forked ok ok', quorum: { survivesFailures: 0 } },
  ],
  [
    'a fork in the past of a node that is behind',
    everyone({ a: { ...stuck, forksAt: 980 } }),
    {},
    { states: 'forked ok ok ok ok' },
  ],
  [
    'a fork with no majority',
    [{ key: 'a' }, { key: 'b', forksAt: 1 }],
    {},
    { closing: undefined, states: 'forked forked' },
  ],
  [
    'only a forked node moves',
    everyone({ e: { forksAt: 1, ledgerAt: (time) => TIP + time / 250 } }),
    { stopsAt: 0 },
    { closing: undefined, ids: 'fork' },
  ],
  [
    'one runs ahead of a stopped majority',
    everyone({ e: { ledgerAt: (time) => TIP + time / 250 } }),
    STOPPED,
    { closing: undefined, ids: expect.stringMatching(/^minority-moves/) },
  ],
  [
    'one ledger late',
    everyone({ b: { ledgerAt: (time) => TIP - 1 + Math.floor(time / 1000) } }),
    {},
    { status: 'healthy' },
  ],
  [
    'always ten late',
    everyone({ b: { ledgerAt: (time) => TIP - 10 + Math.floor(time / 1000) } }),
    {},
    { states: 'ok behind ok ok ok' },
  ],
  [
    'one catches up on a stopped ledger',
    everyone({ b: { ledgerAt: (time) => Math.min(TIP, 900 + time / 10) } }),
    STOPPED,
    { status: 'stopped' },
  ],
  [
    'it stops after one more ledger',
    everyone(),
    { stopsAt: 1000 },
    { status: 'stopped', ids: 'round-not-ending' },
  ],
  [
    'a node dies while watched',
    everyone({ a: { diesAt: 500 } }),
    {},
    { closing: true, states: 'down ok ok ok ok' },
  ],
  ['all die while watched', [{ key: 'a', diesAt: 500 }], {}, { status: 'unreachable' }],
  [
    'one long run of the contract',
    everyone({}).map((node) => ({
      ...node,
      ledgerAt: (time) => TIP + Math.max(0, Math.floor(time / 1000) - 25),
    })),
    {},
    { status: 'healthy' },
  ],
  [
    'two down',
    everyone({ a: down, b: down }),
    STOPPED,
    { status: 'stopped', ids: 'too-few-votes node-down' },
  ],
  ['four down', everyone({ a: down, b: down, c: down, d: down }), STOPPED, { status: 'stopped' }],
  ['all up, and no votes', everyone(), STOPPED, { ids: 'votes-not-arriving' }],
  [
    'long rounds, long stopped',
    everyone(),
    { ...STOPPED, roundTime: 60_000, stopsAt: -3.6e6 },
    { status: 'stopped' },
  ],
  [
    'long rounds',
    everyone(),
    { roundTime: 600_000 },
    { status: 'degraded', closing: undefined, ids: 'watched-too-briefly' },
  ],
  [
    'only a node that is behind is given',
    [{ key: 'a', ...stuck }],
    {},
    { closing: undefined, ids: 'too-few-seen' },
  ],
  [
    'two of five are given',
    only('a', 'b'),
    {},
    {
      status: 'healthy',
      summary: expect.stringContaining('3 not seen'),
      quorum: { inStep: 2, notSeen: 3, survivesFailures: undefined },
    },
  ],
  [
    'one is given, and misses a peer',
    [{ key: 'a', peers: 3 }],
    {},
    { status: 'degraded', ids: 'few-peers' },
  ],
  [
    'one is given twice',
    only('a', 'a', 'b', 'c', 'd'),
    {},
    { states: 'ok duplicate ok ok ok', quorum: { inStep: 4, notSeen: 1 } },
  ],
  [
    'an observer has no vote',
    [...everyone({ a: down }), { key: 'z' }],
    {},
    { quorum: { inStep: 4, survivesFailures: 0 } },
  ],
  ['only an observer is given', only('z'), {}, { status: 'degraded', ids: 'no-member-seen' }],
  [
    'odd settings',
    everyone({
      a: { currentUnl: ['a'] },
      b: { contractExecutionEnabled: false },
      c: { weaklyConnected: true },
    }),
    {},
    { unl: UNL, ids: 'unl-differs not-executing weakly-connected' },
  ],
])('%s', async (_, members, model, expected) => {
  expect(await inspectModel(members, model)).toMatchObject(expected);
});
