import { describe, expect, test } from '@jest/globals';
import { apiRules } from '../api-rules/index.js';
import { fix } from '../fixes/fix.js';
import { flowRules } from '../rules/index.js';
import { casesIn, seriousFindings } from './test-support/cases.js';

const at = ({ file, line }) => `${file}:${line}`;
const labelled = (name, wanted) => casesIn(name).filter(({ label }) => label === wanted);

describe.each(['cases.jsonl', 'more-cases.jsonl', 'search/cases.jsonl'])('%s', (name) => {
  test.each(labelled(name, 'breaker'))(
    '$id has a high or medium finding on a labelled line',
    async (each) => {
      const found = (await seriousFindings(each)).map(at);
      expect(each.lines.map(at).filter((place) => found.includes(place))).not.toEqual([]);
    },
  );

  test.each(labelled(name, 'safe'))('$id has no high or medium finding', async (each) => {
    expect(await seriousFindings(each)).toEqual([]);
  });
});

describe('with both checkers and the fixes', () => {
  const fixing = ({ files, entry }) =>
    fix({ files, entry, unsafe: true }, { rules: flowRules, apiRules });
  const isHigh = ({ severity }) => severity === 'high';

  test.each(labelled('search/cases.jsonl', 'breaker'))(
    '$id is high, and clean for good if it is fixed',
    async (each) => {
      const { files, fixed, remaining } = await fixing(each);
      expect([...fixed, ...remaining].some(isHigh)).toBe(true);
      expect(remaining.some(isHigh)).toBe(fixed.length === 0);
      expect((await fixing({ ...each, files: { ...each.files, ...files } })).files).toEqual({});
    },
  );

  test.each(labelled('search/cases.jsonl', 'safe'))(
    '$id is clean, and is left as it is',
    async (each) => {
      const { files, remaining } = await fixing(each);
      expect({ files, remaining }).toEqual({ files: {}, remaining: [] });
    },
  );
});
