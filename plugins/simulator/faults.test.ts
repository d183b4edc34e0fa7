import { describe, expect, test } from '@jest/globals';
import { contract, FORCE_TERMINATE, PING, run, valuesOf } from './test-support/contracts.js';

/** Each node votes, waits up to a second for all, and logs whose votes it heard, and when. */
const VOTE = contract(
  `const heard = [];
   const keys = ctx.unl.list().map(({ publicKey }) => publicKey);
   const all = new Promise((done) => {
     setTimeout(done, 1000);
     ctx.unl.onMessage((node) => heard.push(keys.indexOf(node.publicKey) + 1) === 3 && done());
   });
   await ctx.unl.send('vote');
   await all;
   console.log(heard.join(''));
   await send(heard.sort());`,
  FORCE_TERMINATE,
);

describe('a node or a link that is slow', () => {
  test.each([
    [{ nplLate: [{ from: 2, to: 1, ms: 900 }] }, ['132', '231', '312'], 'agreed'],
    [{ nplLate: [{ from: 2, ms: 1100 }] }, ['13', '231', '31'], 'diverged'],
    [{ late: [{ node: 3, ms: 40 }] }, ['123', '213', '123'], 'agreed'],
    [{ late: [{ node: 3, ms: 500 }] }, ['123', '213', '3'], 'diverged'],
    [{ late: [{ node: 3, ms: 5000 }] }, ['12', '21', '3'], 'diverged'],
    [{ paused: [{ node: 1, ms: 500 }] }, ['123', '231', '312'], 'agreed'],
    [{ paused: [{ node: 1, ms: 5000 }] }, ['', '231', '312'], 'diverged'],
    [{ paused: [{ node: 1, atMs: 10, ms: 5000 }] }, ['123', '231', '312'], 'agreed'],
  ])('%j', async (fault, heard, verdict) => {
    const report = await run(VOTE, { rounds: [{ ...PING, ...fault }] });
    expect(report.rounds[0].logs.map(({ text }) => text.trim())).toEqual(heard);
    expect(report.verdict).toBe(verdict);
    if (verdict === 'diverged') expect(report.divergence.causes[0].source).toBe('npl-order');
  });

  test('does the same on both executors', async () => {
    const rounds = [
      { nplLate: [{ from: 2, to: 1, ms: 900 }], late: [{ node: 3, ms: 40 }] },
      { paused: [{ node: 1, ms: 5000 }], late: [{ node: 3, ms: 500 }], skip: 9 },
    ].map((fault) => ({ ...PING, ...fault }));
    const [warm, truth] = await Promise.all(
      ['warm', 'process'].map((executor) => run(VOTE, { executor, rounds })),
    );
    expect([warm.fallback, warm.rounds]).toEqual([undefined, truth.rounds]);
    expect(truth.rounds.map(({ status }) => status)).toEqual(['agreed', 'diverged']);
  });
});

describe('skipping', () => {
  test('30 days of ledgers moves their number and their time', async () => {
    const source = contract('await send([ctx.lclSeqNo, ctx.timestamp]);');
    const rounds = [PING, { ...PING, skip: 1_296_000 }];
    const report = await run(source, { startTime: 0, rounds });
    expect(report.rounds.flatMap(valuesOf)).toEqual([
      [1, 0],
      [1_296_002, 30 * 86_400_000 + 2000],
    ]);
  });
});

test.each([
  [{ late: [{ node: 4, ms: 1 }] }, 'There is no node 4'],
  [{ nplLate: [{ to: 9, ms: 1 }] }, 'There is no node 9'],
  [{ paused: [{ node: 1 }] }, 'ms'],
  [{ readonly: true, late: [{ node: 1, ms: 1 }] }, 'closes no ledger'],
])('%j is refused', (round, text) => expect(run(VOTE, { rounds: [round] })).rejects.toThrow(text));
