import { expect, test } from '@jest/globals';
import { check } from '../check.js';
import { flowRules } from '../rules/index.js';

const checked = (source) => check({ source }, flowRules);
const rulesIn = async (source) => (await checked(source)).findings.map(({ rule }) => rule);
const CLOCK = 'const t = Date.now();';

test.each([
  `// evernode-disable-next-line wall-clock-time -- only a label\n${CLOCK}`,
  `${CLOCK} // evernode-disable-line wall-clock-time -- only a label`,
  `/* evernode-disable-file randomness, wall-clock-time -- a tool */\n\n\n${CLOCK}`,
  `/*\n * evernode-disable-next-line wall-clock-time\n * -- only a label\n */\r\n${CLOCK}`,
  'const sql = `UPDATE t SET\n  a = random() -- evernode-disable-line sql-clock-random -- a test table\n`;',
])('is suppressed, and counted: %j', async (source) => {
  const { findings, summary } = await checked(source);
  expect(findings).toEqual([]);
  expect(summary).toContain('1 suppressed by comments.');
});

test.each([
  ['no reason', '// evernode-disable-next-line wall-clock-time'],
  ['an empty reason', '// evernode-disable-next-line wall-clock-time -- .'],
  ['no rule', '// evernode-disable-next-line -- only a label'],
])('a comment with %s suppresses nothing, and is reported', async (_, comment) => {
  expect(await rulesIn(`${comment}\n${CLOCK}`)).toEqual(['wall-clock-time', 'invalid-suppression']);
});

test.each([
  ['another rule', `// evernode-disable-next-line randomness -- fine\n${CLOCK}`],
  ['another line', `// evernode-disable-next-line wall-clock-time -- fine\n\n${CLOCK}`],
  ['a string', `const s = '// evernode-disable-file wall-clock-time -- fine';\n${CLOCK}`],
  ['SQL in a string', `const s = '-- evernode-disable-file wall-clock-time -- fine';\n${CLOCK}`],
])('the finding stays despite %s', async (_, source) => {
  expect(await rulesIn(source)).toEqual(['wall-clock-time']);
});

test('a parse error cannot be suppressed', async () => {
  expect(await rulesIn('// evernode-disable-file parse-error -- fine\na = = 1;')).toEqual([
    'parse-error',
  ]);
});

test('a comment covers its own file alone', async () => {
  const files = { 'a.js': '// evernode-disable-file wall-clock-time -- fine', 'b.js': CLOCK };
  expect((await check({ files }, flowRules)).findings).toMatchObject([{ file: 'b.js' }]);
});
