import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { packagePath } from '../../../core/index.js';
import { tempFolder } from '../../../test/cli.js';
import { problemsIn } from './problems.js';

const contract = (reply) => `const HotPocket = require('hotpocket-nodejs-contract');
const lib = require('./clock');
new HotPocket.Contract().init(async (ctx) => {
  if (ctx.readonly) return;
  for (const user of ctx.users.list()) await user.send(${reply});
});
`;
const CLOCK =
  '\uFEFFexports.stamp = () => {\r\n  return Date.now();\r\n};\r\nexports.roll = (ctx) => Math.random();\r\n';
const FILES = {
  'package.json': '{}',
  'src/index.js': contract('[lib.stamp(), lib.roll(ctx)]'),
  'src/clock.js': CLOCK,
  'client/client.js': 'console.log(Date.now());',
};

// Lints and fixes in one process, as its start is most of the cost.
const LINT = `import { ESLint } from 'eslint';
const before = await new ESLint().lintFiles(['src', 'client']);
await ESLint.outputFixes(await new ESLint({ fix: true }).lintFiles(['src']));
const eslint = new ESLint();
const after = await eslint.lintFiles(['src']);
console.log(JSON.stringify({ before, after, meta: eslint.getRulesMetaForResults(after) }));`;

test('real ESLint, in another project, reports a finding across files and fixes it', async () => {
  const cwd = tempFolder({
    ...FILES,
    'lint.mjs': LINT,
    'eslint.config.mjs':
      "import evernode from 'evernode-mcp-kernel/eslint';\nexport default [evernode.configs.recommended];",
  });
  mkdirSync(path.join(cwd, 'node_modules'));
  symlinkSync(packagePath(), path.join(cwd, 'node_modules/evernode-mcp-kernel'), 'junction');
  symlinkSync(
    packagePath('node_modules/eslint'),
    path.join(cwd, 'node_modules/eslint'),
    'junction',
  );
  const { before, after, meta } = JSON.parse(
    (await promisify(execFile)(process.execPath, ['lint.mjs'], { cwd })).stdout,
  );
  const listed = (results) =>
    results.flatMap(({ filePath, messages }) =>
      messages.map(({ ruleId, line }) => `${path.basename(filePath)}:${line} ${ruleId}`),
    );

  expect(listed(before)).toEqual([
    'clock.js:2 evernode/wall-clock-time',
    'clock.js:4 evernode/randomness',
    'index.js:5 evernode/wall-clock-time',
  ]);
  expect(readFileSync(path.join(cwd, 'src/index.js'), 'utf8')).toBe(
    contract('[lib.stamp(ctx), lib.roll(ctx)]'),
  );
  expect(readFileSync(path.join(cwd, 'src/clock.js'), 'utf8')).toBe(
    CLOCK.replace('()', '(ctx)').replace('Date.now()', 'ctx.timestamp'),
  );
  expect(listed(after)).toEqual(['clock.js:4 evernode/randomness']);
  expect(after[0].messages[0]).toMatchObject({
    severity: 2,
    suggestions: [{ desc: expect.stringMatching(/no secret/) }],
  });
  expect(readFileSync(fileURLToPath(meta['evernode/randomness'].docs.url), 'utf8')).toMatch(
    /^# randomness/,
  );
});

const rulesIn = async (cwd, file, text) =>
  (await problemsIn({ cwd, file, text })).map(({ rule }) => rule);

test("the editor's text counts, and not the saved one", async () => {
  const cwd = tempFolder(FILES);
  expect(await rulesIn(cwd, 'src/clock.js', 'exports.stamp = exports.roll = () => 1;')).toEqual([]);
  expect(await rulesIn(cwd, 'src/new.js', contract('Date.now()'))).toEqual(['wall-clock-time']);
  expect(await rulesIn(cwd, 'src/other.js', 'exports.now = Date.now();')).toEqual([]);
});

test('a fix that was applied to one of its files is reported in the other', async () => {
  const cwd = tempFolder({ ...FILES, 'src/clock.js': 'exports.stamp = (ctx) => ctx.timestamp;' });
  const problems = await problemsIn({ cwd, file: 'src/index.js', text: contract('lib.stamp()') });
  expect(problems).toMatchObject([{ rule: 'ctx-not-passed', edits: [{ text: 'ctx' }] }]);
});
