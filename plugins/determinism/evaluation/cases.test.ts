import { describe, expect, test } from '@jest/globals';
import { casesIn, seriousFindings } from './test-support/cases.js';

const at = ({ file, line }) => `${file}:${line}`;

describe.each([
  ['cases.jsonl', 44, 36],
  ['more-cases.jsonl', 90, 72],
])('%s', (name, breakers, safeCases) => {
  const labelled = (wanted) => casesIn(name).filter(({ label }) => label === wanted);

  test(`holds ${breakers} breakers and ${safeCases} safe cases`, () => {
    expect([labelled('breaker').length, labelled('safe').length]).toEqual([breakers, safeCases]);
  });

  test.each(labelled('breaker'))(
    '$id has a high or medium finding on a labelled line',
    async (each) => {
      const found = (await seriousFindings(each)).map(at);
      expect(each.lines.map(at).filter((place) => found.includes(place))).not.toEqual([]);
    },
  );

  test.each(labelled('safe'))('$id has no high or medium finding', async (each) => {
    expect(await seriousFindings(each)).toEqual([]);
  });
});
