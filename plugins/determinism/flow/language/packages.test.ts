import { expect, test } from '@jest/globals';
import { check } from '../../check.js';
import { flowRules } from '../../rules/index.js';
import { contract } from '../test-support/verdicts.js';

const INSTALLED = {
  'node_modules/ids/package.json': '{ "main": "lib/index.js" }',
  'node_modules/ids/lib/index.js': `const draw = require('./draw');
    exports.next = (prefix) => prefix + draw();
    exports.pad = (text) => String(text).padStart(9);
    exports.unused = () => eval(Date.now());`,
  'node_modules/ids/lib/draw.js': "module.exports = () => require('dice').roll();",
  'node_modules/dice/index.js':
    "(function (root, make) { if (typeof exports === 'object') module.exports = make(); else root.dice = make(); })(this, () => ({ roll: () => Math.random() }));",
  'node_modules/uuid/index.js': 'exports.v5 = () => Math.random();',
  'node_modules/huge/index.js': `// ${'x'.repeat(600_000)}`,
};

const checking = (body) =>
  check(
    { files: { 'index.js': contract(`\n${body}`), ...INSTALLED }, entry: 'index.js' },
    flowRules,
  );

test('a source inside an installed package is reported at the call that leads to it', async () => {
  const { findings, checkedFiles } = await checking(
    "const ids = require('ids');\nconsole.log(ids.next());\nsave(ids.next('a'));",
  );
  expect(findings).toMatchObject([
    {
      rule: 'randomness',
      severity: 'high',
      file: 'index.js',
      line: 4,
      why: expect.stringMatching(/^Math.random, in the package dice,/),
    },
  ]);
  expect(findings[0].trace.map(({ file }) => file)).toContain('node_modules/dice/index.js');
  expect(checkedFiles).toEqual(['index.js']);
});

test.each([
  ['what only computes', "save(require('ids').pad(msg.a));", []],
  [
    'a clock that it hands back, for a log',
    "console.log(require('ids').pad(Date.now()));",
    ['low'],
  ],
  ['a clock that it hands back, for the state', "save(require('ids').pad(Date.now()));", ['high']],
  ['a package that a rule knows, which is not read', "save(require('uuid').v5());", []],
])('%s', async (_, body, severities) => {
  expect((await checking(body)).findings.map(({ severity }) => severity)).toEqual(severities);
});

test('a package that is too large to read is named', async () => {
  expect((await checking("save(require('huge')());")).summary).toMatch(/too large to read.*huge/);
});
