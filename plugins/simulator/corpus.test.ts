import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { packagePath } from '../../core/index.js';

const SCORE = [
  packagePath('scripts', 'score-simulator.js'),
  packagePath('test', 'fixtures', 'cases.jsonl'),
  // Half the usual rounds, since this starts hundreds of processes.
  '--rounds=2',
];

test('the labelled breakers diverge at their line, and no safe case diverges', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, SCORE);
  const { breaker, safe } = JSON.parse(stdout);
  const { located, skipped = [], ...missed } = breaker;
  expect(missed).toEqual({});
  expect(located.length + skipped.length).toBe(40);

  const { agreed, skipped: safeSkipped = [], ...others } = safe;
  // This one listens to NPL without forceTerminate.
  expect(others).toEqual({ hung: ['npl-agreed-01'] });
  expect(agreed.length + safeSkipped.length).toBe(35);
}, 900_000);
