import { expect, test } from '@jest/globals';
import { casesIn, seriousFindings } from './test-support/cases.js';

const cases = casesIn('more-cases.jsonl');
const labelled = (label) => cases.filter((each) => each.label === label);

test('every breaker has a high or medium finding on a labelled line', () => {
  const isFound = (each) =>
    seriousFindings(each).some(({ file, line }) =>
      each.lines.some((label) => label.file === file && label.line === line),
    );
  const breakers = labelled('breaker');
  expect(breakers).toHaveLength(90);
  expect(breakers.filter((each) => !isFound(each)).map(({ id }) => id)).toEqual([]);
});

test('no safe case has a high or medium finding', () => {
  const safe = labelled('safe');
  expect(safe).toHaveLength(72);
  expect(safe.filter((each) => seriousFindings(each).length > 0).map(({ id }) => id)).toEqual([]);
});
