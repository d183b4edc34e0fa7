import { expect, test } from '@jest/globals';
import { packagePath } from '../../core/index.js';
import { run } from '../../test/cli.js';

const SCORE = [
  packagePath('scripts', 'score-simulator.js'),
  packagePath('test', 'fixtures', 'cases.jsonl'),
  '--rounds=2',
  '--compare=12',
];

test('each labelled breaker diverges at its line, no safe case does, and processes concur', async () => {
  const { stdout } = await run(process.execPath, SCORE);
  const { breaker, safe, executors } = JSON.parse(stdout);
  expect(Object.keys(breaker).filter((result) => result !== 'skipped')).toEqual(['located']);
  expect([safe.diverged, safe.failed]).toEqual([undefined, undefined]);
  expect([executors.same?.length > 0, executors.different]).toEqual([true, undefined]);
}, 600_000);
