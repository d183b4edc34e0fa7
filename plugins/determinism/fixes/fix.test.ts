import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { tempFolder } from '../../../test/cli.js';
import { check } from '../check.js';
import { defineRule } from '../rule.js';
import { flowRules } from '../rules/index.js';
import { testRule } from '../testing.js';
import { fix } from './fix.js';
import { contract, fixing } from './test-support/fixing.js';

const replacing = (text) =>
  defineRule({
    id: 'where-am-i',
    severity: 'high',
    why: '{{source}} is where this node stands.',
    fix: 'Ask the user.',
    sources: [{ call: 'gps.locate' }],
    mend: ({ node }, context) => ({ title: 'Replace it', edits: [context.replace(node, text)] }),
  });
const LOCATE = "require('gps').locate()";

testRule(replacing('ctx.contractId'), {
  valid: [],
  invalid: [
    {
      name: "a third party's edit",
      body: `await user.send(${LOCATE});`,
      findings: [{ line: 1 }],
      fixed: /send\(ctx\.contractId\)/,
    },
  ],
});

describe('an edit is withdrawn, and the others are kept', () => {
  test.each([
    ['if it leaves its finding', `(${LOCATE})`],
    ['if it trades it for another', 'Math.random()'],
    ['if it breaks the syntax', 'a b'],
  ])('%s', async (_, text) => {
    const files = { 'index.js': contract(`save([${LOCATE},\n Date.now()]);`) };
    const rules = [...flowRules, replacing(text)];
    const result = await fix({ files }, { rules, apiRules: [] });
    expect(result.files).toEqual({
      'index.js': files['index.js'].replace('Date.now()', 'ctx.timestamp'),
    });
    expect(result.remaining).toMatchObject([{ rule: 'where-am-i' }]);
    const { findings } = await check({ files, edits: true }, rules);
    expect(findings.map(({ edits }) => edits?.length)).toEqual([undefined, 1]);
  });
});

test('a BOM and the ending of each line are kept, and new lines end as the first does', async () => {
  const source = contract(
    "save({ id: require('crypto').randomUUID(), at: Date.now(), é: '😀' }); user.send(1);",
  );
  const { text: expected } = await fixing({ 'index.js': source });
  const lines = source.split('\n').slice(0, -1);
  const endings = fc.array(fc.constantFrom('\n', '\r\n'), {
    minLength: lines.length,
    maxLength: lines.length,
  });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom('', '\uFEFF'), endings, async (bom, ends) => {
      const { text } = await fixing({
        'index.js': bom + lines.map((line, at) => line + ends[at]).join(''),
      });
      expect(text.replaceAll('\r\n', '\n')).toBe(bom + expected);
      const found = text.match(/\r?\n/g);
      const added = Array(found.length - ends.length).fill(ends[0]);
      expect(found).toEqual([...ends.slice(0, -1), ...added, ends.at(-1)]);
    }),
    { seed: 1, numRuns: 8 },
  );
});

test.each([
  ['Latin-1', (text) => Buffer.from(text, 'latin1')],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
])('a file in %s is left as it is, and the finding says why', async (_, encode) => {
  const dir = tempFolder({ 'index.js': encode(contract('save(Date.now()); // Zoë')) });
  const { files, remaining } = await fix({ dir }, { rules: flowRules, apiRules: [] });
  expect(files).toEqual({});
  expect(remaining[0].fix).toMatch(/not saved as UTF-8/);
});

test('a finding that a comment excuses is not fixed', async () => {
  const { files } = await fixing(
    'save(Date.now()); // evernode-disable-line wall-clock-time -- on purpose',
  );
  expect(files).toEqual({});
});
