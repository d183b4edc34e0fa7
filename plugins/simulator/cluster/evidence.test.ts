import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { connect } from '../../../test/mcp.js';
import { simulate } from '../index.js';
import { contract, input, kindsOf, markedLine, PING, run } from '../test-support/contracts.js';
import { commands, shop } from '../test-support/shop.js';

test.each([
  ['objects', [{ inputs: [input({ cmd: 'dance' }), input({ cmd: 'sing', id: 1 })] }]],
  ['JSON text', [{ inputs: [input('{"cmd":"dance"}')] }]],
  ['commands that are all refused alike', commands('dance', 'sing')],
  ['nothing', [{ idle: 2 }]],
])('inputs that do no more than junk prove nothing: %s', async (_, rounds) => {
  const report = await run(shop(), { rounds });
  expect([report.verdict, kindsOf(report)]).toEqual(['inconclusive', ['untested']]);
});

test('one command that gets through is evidence, and the report says what never ran', async () => {
  const { verdict, coverage, summary } = await run(shop(), { rounds: commands('dance', 'order') });
  expect(verdict).toBe('agreed');
  expect(coverage).toEqual({
    covered: 15,
    total: 20,
    uncovered: [
      { file: 'index.js', line: 11, endLine: 12 },
      { file: 'index.js', line: 15, endLine: 18 },
    ],
  });
  expect(summary).toContain('15 of 20 lines');
});

test('both executors count the same lines, in TypeScript and ES modules, and no file that is not imported', async () => {
  const files = {
    'index.mjs':
      "import fs from 'node:fs';\nimport { pick } from './pick.mjs';\nfs.writeFileSync('a', pick(1));",
    'pick.mjs': "export function pick(n) {\n  if (n > 1)\n    return 'many';\n  return 'one';\n}",
    'typed.ts':
      "import fs from 'fs';\ninterface A {\n  n: number;\n}\nif (fs.existsSync('b'))\n  throw 1;",
  };
  for (const [entry, file, line] of [
    ['index.mjs', 'pick.mjs', 3],
    ['typed.ts', 'typed.ts', 6],
  ]) {
    const [warm, processes] = await Promise.all(
      ['warm', 'process'].map((executor) =>
        simulate({ files, entry, executor, nodes: 1, rounds: [{}] }),
      ),
    );
    expect(warm.coverage.uncovered).toEqual([{ file, line, endLine: line }]);
    expect(processes.coverage).toEqual(warm.coverage);
  }
});

test.each([
  ['exits with an error', 'await send(1); process.exit(1);', 'exited'],
  ['throws in every round', "await send(1); throw new Error('no');", 'always-throws'],
])('a contract that %s has failed', async (_, body, kind) => {
  const report = await run(contract(body), { rounds: [PING, PING] });
  expect(report.verdict).toBe('failed');
  expect(kindsOf(report)).toContain(kind);
});

describe('code that the checker flags high', () => {
  const source = shop('if (order.shipments > 1) order.at = Date.now(); // here');
  const args = {
    files: { 'index.js': source },
    rounds: commands('order', 'pay', 'ship'),
    executor: 'warm',
  };
  let mcp;
  beforeAll(async () => (mcp = await connect({ plugins: ['simulator'] })));
  afterAll(() => mcp.close());

  test('must have run, even where the rest of its line has', async () => {
    const report = await mcp.call('simulate_cluster', args);
    expect(report).toMatchObject({
      verdict: 'inconclusive',
      problems: [{ kind: 'unreached', file: 'index.js', line: markedLine(source) }],
    });
  });

  test('is said not to have been looked at, where there is no checker', async () => {
    expect(await simulate(args)).toMatchObject({
      verdict: 'agreed',
      summary: expect.stringContaining('was not looked at'),
    });
  });
});
