import { expect, test } from '@jest/globals';
import { findingsOf } from './test-support/verdicts.js';

const HELPERS = 'exports.stamp = () => Date.now();\nexports.roll = () => Math.random();';

test('past a syntax error, only the helpers that the damaged file names may have been called', async () => {
  const findings = await findingsOf({
    'index.js': "require('./helpers'); require('./damaged');",
    'helpers.js': HELPERS,
    'damaged.js': 'exports.run = (helpers) => { if (helpers.roll( { };',
  });
  const serious = findings.filter(({ severity }) => severity !== 'low');
  expect(serious.map(({ rule }) => rule)).toContain('parse-error');
  expect(serious.map(({ rule }) => rule)).toContain('randomness');
  expect(serious.map(({ rule }) => rule)).not.toContain('wall-clock-time');
});
