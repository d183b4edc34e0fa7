import { expect, test } from '@jest/globals';
import { leakOf, secretsFrom } from '../secrets/test-support/samples.js';
import { runCli, tempFolder } from './cli.js';

const { seed, evmKey, phrase, hotPocketKey } = secretsFrom(3);
const padding = 'x'.repeat(45);

// Each secret stands where a snippet, a code frame or a diff is cut, and the key loses its label.
const CONTRACT = `const { Contract } = require('hotpocket-nodejs-contract');
const fs = require('fs');
new Contract().init(async (ctx) => {
  const privateKey = '${evmKey.secret}';
  const said = [Math.random(), '${padding}', '${padding}', '${seed.text}', '${phrase.text}', privateKey];
  const late = '${hotPocketKey.text} ' + Math.random();
  console.log(said.join(' '));
  fs.writeFileSync('text', late + ' ' + said.join(' '));
  fs.writeFileSync('binary', '\\0 ' + said[3] + ' ' + Math.random());
});`;

test.each([
  ['check', '--format', 'text'],
  ['check', '--format', 'json'],
  ['check', '--format', 'sarif'],
  ['simulate', '--verbose', '--nodes', '2'],
  ['simulate', '--format', 'json', '--nodes', '2'],
])('%s %s %s prints no secret of the source', async (command, ...flags) => {
  const { code, stdout, stderr } = await runCli([
    command,
    tempFolder({ 'index.js': CONTRACT }),
    ...flags,
  ]);
  expect(code).toBe(1);
  expect(stdout).toContain('Math.random');
  const leaks = [seed, evmKey, phrase, hotPocketKey].map(({ secret }) =>
    leakOf(secret, stdout + stderr),
  );
  expect(leaks.filter(Boolean)).toEqual([]);
});
