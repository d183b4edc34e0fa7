import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { packagePath } from '../../core/index.js';
import { talk } from '../test-support/talk.js';

const text = readFileSync(packagePath('agent/interpreter/fixtures/phrasings.txt'), 'utf8');
const groups = text
  .split(/^\[/m)
  .slice(1)
  .map((group) => group.trim().split(/\r?\n/))
  .map(([label, ...lines]) => [label.slice(0, -1), lines]);

test.each(groups)('%s', async (label, lines) => {
  const misses = [];
  for (const line of lines) {
    const { action } = await talk(line.split(' >> '));
    if (action !== label) misses.push(`${line} => ${action}`);
  }
  expect(misses).toEqual([]);
});
