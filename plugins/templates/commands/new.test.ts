import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { runCli, tempFolder } from '../../../test/cli.js';

const KEY = `ed${'ab'.repeat(32)}`;
const readJson = (...parts) => JSON.parse(readFileSync(path.join(...parts), 'utf8'));

test('writes a project, named after its folder, and says what comes next', async () => {
  const cwd = tempFolder();
  const { code, stdout } = await runCli(['new', 'voting', 'apps/Town Hall'], { cwd });
  expect(code).toBe(0);
  expect(stdout).toMatch(/^Wrote \d+ files of the voting template.*npm install/s);
  expect(readJson(cwd, 'apps', 'Town Hall', 'package.json').name).toBe('town-hall');
});

test('takes a name and an admin, and leaves other files be', async () => {
  const cwd = tempFolder({ 'src/notes.txt': 'mine' });
  await runCli(['new', 'token_gated', '.', '--name', 'club', '--admin', KEY], { cwd });
  expect(readJson(cwd, 'package.json').name).toBe('club');
  expect(readJson(cwd, 'src', 'config.json').admin).toBe(KEY);
  expect(readFileSync(path.join(cwd, 'src', 'notes.txt'), 'utf8')).toBe('mine');
});

test.each([
  ['a file in the way', { 'scenario.json': 'mine' }, ['blank', '.'], /scenario\.json exists/],
  ['a file where a folder goes', { test: 'mine' }, ['blank', '.'], /test exists/],
  ['a file as the target', { app: 'mine' }, ['blank', 'app'], /app exists/],
  ['a file above the target', { app: 'mine' }, ['blank', 'app/sub'], /FILE_EXISTS: app exists/],
  ['an unknown template', {}, ['escro', 'app'], /Choose one of: blank, escrow/],
  ['a bad admin', {}, ['blank', 'app', '--admin', 'me'], /must be a public key/],
])('with %s, writes nothing and exits 2', async (_what, files, args, message) => {
  const cwd = tempFolder(files);
  const result = await runCli(['new', ...args], { cwd });
  expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(readdirSync(cwd)).toEqual(Object.keys(files));
  for (const file of Object.keys(files)) {
    expect(readFileSync(path.join(cwd, file), 'utf8')).toBe('mine');
  }
});

test('does not write through a dangling link', async () => {
  const cwd = tempFolder();
  symlinkSync('elsewhere.md', path.join(cwd, 'README.md'));
  expect((await runCli(['new', 'blank', '.'], { cwd })).code).toBe(2);
  expect(readdirSync(cwd)).toEqual(['README.md']);
});
