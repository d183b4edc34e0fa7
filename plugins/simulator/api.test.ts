import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { packagePath } from '../../core/index.js';
import { cleanEnv, tempFolder } from '../../test/cli.js';

const MANUAL = readFileSync(packagePath('docs', 'simulator.md'), 'utf8');

/** The code block of the manual that starts with a comment holding this file name. */
const blockOf = (name) =>
  MANUAL.split('```')
    .find((block) => block.startsWith(`js\n// ${name}\n`))
    .slice(3);

test("the manual's example passes in a CommonJS project, under jest with no flags", async () => {
  const names = ['src/contract.js', 'test/counter.test.js'];
  const dir = tempFolder({
    'package.json': '{}',
    'scenario.json': /```json\n([^`]+)```/.exec(MANUAL)[1],
    ...Object.fromEntries(names.map((name) => [name, blockOf(name)])),
  });
  mkdirSync(path.join(dir, 'node_modules'));
  symlinkSync(packagePath(), path.join(dir, 'node_modules', 'evernode-mcp-kernel'), 'junction');

  // The link leads out of node_modules, where jest would otherwise leave the package alone.
  const jest = [packagePath('node_modules', 'jest', 'bin', 'jest.js'), '--json', '--transform={}'];
  const { stdout } = await promisify(execFile)(process.execPath, jest, {
    cwd: dir,
    env: cleanEnv(),
  });
  expect(JSON.parse(stdout)).toMatchObject({ numPassedTests: 2, numFailedTests: 0 });
});
