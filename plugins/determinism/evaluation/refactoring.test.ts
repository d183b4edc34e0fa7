import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { isCode } from '../../hotpocket/index.js';
import { casesIn, seriousFindings } from './test-support/cases.js';
import { LAYOUTS, refactor, REFACTORINGS } from './test-support/refactorings.js';

const cases = ['cases.jsonl', 'more-cases.jsonl'].flatMap((name) => casesIn(name));

const step = fc.record({
  refactoring: fc.constantFrom(...Object.keys(REFACTORINGS)),
  layout: fc.constantFrom(...Object.keys(LAYOUTS)),
  choice: fc.nat(999),
});

function apply(files, { refactoring, layout, choice }) {
  const pick = (items) => items[choice % items.length];
  return Object.fromEntries(
    Object.entries(files).map(([name, text]) => [
      name,
      isCode(name) ? refactor(text, refactoring, layout, pick) : text,
    ]),
  );
}

async function verdictOn(project) {
  return [
    ...new Set((await seriousFindings(project)).map(({ rule, severity }) => `${severity} ${rule}`)),
  ].sort();
}

test('each refactoring does change the code', () => {
  const text = 'function f(a) {\n  return g(a);\n}';
  const changed = Object.keys(REFACTORINGS).map((name) =>
    refactor(text, name, 'spacious', ([first]) => first),
  );
  expect(new Set([text, ...changed]).size).toBe(changed.length + 1);
});

test.each(cases.map((each, index) => [each.id, each, index]))(
  'renaming, reformatting and moving code into helpers keep the verdict on %s',
  async (_id, { files, entry }, seed) => {
    const verdict = await verdictOn({ files, entry });
    const property = fc.asyncProperty(
      fc.array(step, { minLength: 1, maxLength: 4 }),
      async (steps) => {
        expect(await verdictOn({ files: steps.reduce(apply, files), entry })).toEqual(verdict);
      },
    );
    return fc.assert(property, { seed, numRuns: 2 });
  },
);
