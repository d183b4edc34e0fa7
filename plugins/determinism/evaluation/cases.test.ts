import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { packagePath } from '../../../core/index.js';
import { seriousFindings } from './test-support/cases.js';

const cases = readFileSync(packagePath('test/fixtures/cases.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const labelled = (wanted) => cases.filter(({ label }) => label === wanted);
const at = ({ file, line }) => `${file}:${line}`;

test('the set holds 44 breakers and 36 safe cases', () => {
  expect([labelled('breaker').length, labelled('safe').length]).toEqual([44, 36]);
});

describe('a breaker has a high or medium finding on a labelled line', () => {
  test.each(labelled('breaker'))('$id', (breaker) => {
    const found = seriousFindings(breaker).map(at);
    expect(breaker.lines.map(at).filter((place) => found.includes(place))).not.toEqual([]);
  });
});

describe('a safe case has no high or medium finding', () => {
  test.each(labelled('safe'))('$id', (safe) => {
    expect(seriousFindings(safe)).toEqual([]);
  });
});
