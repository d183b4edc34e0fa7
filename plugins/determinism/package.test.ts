import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { packagePath } from '../../core/index.js';
import { run, runCli, tempFolder } from '../../test/cli.js';
import { apiRules } from './api-rules/index.js';
import { flowRules } from './rules/index.js';
import { strictRules } from './rules/strict/index.js';

test('the package ships the page of every rule', async () => {
  const args = ['pack', '--dry-run', '--json', '--ignore-scripts'];
  const { stdout } = await run('npm', args, { cwd: packagePath() });
  const shipped = JSON.parse(stdout)[0].files.map((file) => file.path);
  const pages = (folder, rules) => rules.map(({ id }) => `plugins/determinism/${folder}/${id}.md`);
  expect(shipped).toEqual(
    expect.arrayContaining([
      ...pages('rules', flowRules),
      ...pages('rules/strict', strictRules),
      ...pages('api-rules', apiRules),
    ]),
  );
});

describe('the example of docs/writing-rules.md', () => {
  const manual = readFileSync(packagePath('docs/writing-rules.md'), 'utf8');
  const blocks = [...manual.matchAll(/```js\n\/\/ (\S+)\n(.*?)```/gs)];

  function authorsFolder(edit = (code) => code) {
    const cwd = tempFolder(Object.fromEntries(blocks.map(([, name, code]) => [name, edit(code)])));
    mkdirSync(path.join(cwd, 'node_modules'));
    symlinkSync(packagePath(), path.join(cwd, 'node_modules/evernode-mcp-kernel'), 'junction');
    return cwd;
  }

  const runTests = (cwd) =>
    run(process.execPath, ['--test-reporter=tap', 'plugin.test.mjs'], { cwd });

  test('passes its tests under node:test', async () => {
    const { code, stdout } = await runTests(authorsFolder());
    expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('# pass 2') });
  });

  test('fails them when the rule names the wrong source', async () => {
    const cwd = authorsFolder((code) => code.replace('where-am-i.locate', 'where-am-i.find'));
    const { code, stdout } = await runTests(cwd);
    expect({ code, stdout }).toEqual({ code: 1, stdout: expect.stringContaining('# fail 1') });
  });

  test('adds its rule to the check command', async () => {
    const cwd = authorsFolder();
    writeFileSync(path.join(cwd, 'a.js'), "save(require('where-am-i').locate());");
    const { code, stdout } = await runCli(['--plugin', './plugin.mjs', 'check', 'a.js'], { cwd });
    expect({ code, stdout }).toEqual({ code: 1, stdout: expect.stringContaining('geo-location') });
  });
});
