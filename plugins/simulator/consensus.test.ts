import { describe, expect, test } from '@jest/globals';
import { createCluster } from './index.js';
import {
  contract,
  input,
  IS_FIRST,
  kindsOf,
  markedLine,
  PING,
  run,
  valuesOf,
} from './test-support/contracts.js';

const ODD_OUTPUT = contract(`await send(ctx.lclSeqNo === 1 && ${IS_FIRST});`);
const ODD_STATE = contract(`
  await send(fs.existsSync('leader') && fs.readFileSync('leader', 'utf8'));
  if (ctx.lclSeqNo === 1) fs.writeFileSync('leader', String(${IS_FIRST}));`);
const rounds = [PING, PING];

describe('what a real cluster would do', () => {
  test("outputs differ, enough agree: only the odd node's users lose them", async () => {
    const report = await run(ODD_OUTPUT, { nodes: 5, rounds });
    expect(report.divergence).toMatchObject({
      round: 1,
      kind: 'output',
      effect: 'minority-outputs-lost',
    });
    expect(report.rounds.map(valuesOf)).toEqual([[false], [false]]);
    expect(report.rounds[0].nodes).toEqual(['B', 'A', 'A', 'A', 'A']);
  });

  test('outputs differ, too few agree: all lose them, and the cluster goes on', async () => {
    const report = await run(ODD_OUTPUT, { rounds });
    expect(report.divergence.effect).toBe('outputs-lost');
    expect(report.divergence.diff).toBe(
      '--- node 2: outputs to alice\n+++ node 1: outputs to alice\n-{"value":false}\n+{"value":true}',
    );
    expect(report.rounds.map(valuesOf)).toEqual([[], [false]]);
    expect(report.verdict).toBe('diverged');
  });

  test.each([{ nodes: 5 }, { nodes: 3, threshold: 60 }])(
    'state differs, enough agree: the odd node is overwritten (%j)',
    async (options) => {
      const report = await run(ODD_STATE, { ...options, rounds });
      expect(report.divergence).toMatchObject({ kind: 'state', effect: 'minority-overwritten' });
      expect(report.rounds[1].status).toBe('agreed');
      expect(valuesOf(report.rounds[1])).toEqual(['false']);
    },
  );

  test.each([
    [3, IS_FIRST, 'false'],
    [3, 'ctx.unl.list().findIndex(({ publicKey }) => publicKey === ctx.publicKey)', '0'],
    [5, 'ctx.publicKey <= ctx.unl.list()[1].publicKey', 'false'],
  ])('state differs in a round with no output: it heals (%i, %s)', async (nodes, value, kept) => {
    const source = contract(`if (user) await send(fs.readFileSync('a', 'utf8'));
      else fs.writeFileSync('a', String(${value}));`);
    const report = await run(source, { nodes, rounds: [{}, PING] });
    expect(report).toMatchObject({ verdict: 'diverged', divergence: { effect: 'healed' } });
    expect(report.summary).not.toMatch(/stop|fork/);
    expect([report.rounds[1].status, valuesOf(report.rounds[1])]).toEqual(['agreed', [kept]]);
  });

  test.each([3, 4])(
    'state differs on one node of %i: the ledger forks and stops',
    async (nodes) => {
      const report = await run(ODD_STATE, { nodes, rounds });
      expect(report.divergence).toMatchObject({ kind: 'state', effect: 'fork' });
      expect(report.rounds).toMatchObject([{ status: 'diverged', outputs: [] }]);
    },
  );
});

describe('what is compared', () => {
  test.each([
    [
      'permission bits',
      `fs.writeFileSync('a', ''); if (${IS_FIRST}) fs.chmodSync('a', 0o400);`,
      'state',
      'mode 400',
    ],
    ['an empty folder', `if (${IS_FIRST}) fs.mkdirSync('a');`, 'state', '-(absent)\n+(a folder'],
    [
      'binary files',
      `fs.writeFileSync('a', Buffer.from([0, 0, Number(${IS_FIRST})]));`,
      'state',
      'first differing at 2',
    ],
    [
      'one field of long JSON',
      `fs.writeFileSync('a', JSON.stringify({ text: 'x'.repeat(500), odd: ${IS_FIRST} }));`,
      'state',
      '+  "odd": true',
    ],
    [
      'patch.cfg',
      `await ctx.updateConfig({ ...(await ctx.getConfig()), version: String(${IS_FIRST}) });`,
      'config',
      '+    "version": "true"',
    ],
  ])('%s', async (_, body, kind, diff) => {
    const { divergence } = await run(contract(`${body} await send(1);`));
    expect(divergence).toMatchObject({ kind, effect: 'fork', diff: expect.stringContaining(diff) });
  });

  test.each([
    [
      'message boundaries',
      `for (const part of ${IS_FIRST} ? ['ab'] : ['a', 'b']) await user.send(Buffer.from(part));`,
    ],
    [
      'the order between users',
      `for (const each of ${IS_FIRST} ? ctx.users.list() : ctx.users.list().reverse()) await each.send('hi');`,
    ],
    [
      'private files, logs and the exit code',
      `fs.writeFileSync('../key', ctx.privateKey); console.log(ctx.publicKey); await send(1); process.exitCode = Number(${IS_FIRST});`,
    ],
  ])('not %s', async (_, body) => {
    expect((await run(contract(body), { users: ['alice', 'bob'] })).verdict).toBe('agreed');
  });
});

describe('a node that is down', () => {
  const counter = contract(
    "fs.appendFileSync('count', '.'); await send(fs.statSync('count').size);",
  );

  test('catches up with the others', async () => {
    const report = await run(counter, { nodes: 5, rounds: [{ ...PING, down: [2] }, PING] });
    expect(report.rounds.map(({ nodes }) => nodes.join(' '))).toEqual([
      'A down A A A',
      'A A A A A',
    ]);
    expect([report.verdict, valuesOf(report.rounds[1])]).toEqual(['agreed', [2]]);
  });

  test('stalls three nodes at the default threshold', async () => {
    const report = await run(counter, { rounds: [{ ...PING, down: [2] }, PING] });
    expect([report.verdict, kindsOf(report)]).toEqual(['inconclusive', ['stalled']]);
    expect(report.rounds.map(valuesOf)).toEqual([[], [1]]);
  });
});

describe('agreement proves nothing', () => {
  test.each([
    ['when nothing was done', contract(''), {}],
    [
      'when only read requests ran',
      contract('await send(1);'),
      { rounds: [{ ...PING, readonly: true }] },
    ],
    ['on one node', contract('await send(1);'), { nodes: 1 }],
  ])('%s', async (_, source, options) => {
    const report = await run(source, options);
    expect([report.verdict, kindsOf(report)]).toEqual(['inconclusive', ['untested']]);
  });
});

test('a forked cluster keeps each state to read, and takes no more rounds', async () => {
  const cluster = await createCluster({ files: { 'index.js': ODD_STATE } });
  try {
    await cluster.round({ inputs: [input()] });
    expect([1, 2].map((node) => String(cluster.readState('leader', node)))).toEqual([
      'true',
      'false',
    ]);
    expect(cluster.readState('absent')).toBeUndefined();
    await expect(cluster.round()).rejects.toThrow(/ledger has stopped.*forks/);
  } finally {
    await cluster.close();
  }
});

test('a fork after a divergence that the cluster survives is named too', async () => {
  const source = contract(`if (ctx.lclSeqNo === 1) await send(ctx.publicKey);
    else await send(fs.writeFileSync('at', String(Date.now()))); // here`);
  const { divergence, summary } = await run(source, { rounds: [PING, PING] });
  expect(divergence).toMatchObject({ round: 1, effect: 'outputs-lost' });
  expect(summary).toContain(
    `forks and stops, in round 2. Cause: clock at index.js:${markedLine(source)}.`,
  );
});
