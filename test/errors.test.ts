import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { BUILTINS } from '../cli/builtins.js';
import { defineErrors, isToolError, packagePath } from '../core/index.js';
import { run } from './cli.js';

const read = (file: string) => readFileSync(packagePath(file), 'utf8').replaceAll('\r\n', '\n');
const page = read('docs/errors.md');
const codes = [...page.matchAll(/^\| `(\w+)`/gm)].map((row) => row[1]);

test('docs/errors.md is current; `npm run docs` rewrites it', async () => {
  const script = packagePath('scripts/error-reference.js');
  expect(page).toBe((await run(process.execPath, [script, '--print'])).stdout);
});

test('a code stands in one catalogue', () => {
  expect(codes.filter((code, index) => codes.indexOf(code) !== index)).toEqual([]);
});

test('every row is used', () => {
  const source = ['core', 'transports', 'cli', 'plugins', 'agent', 'models']
    .flatMap((folder) =>
      readdirSync(packagePath(folder), { recursive: true }).map((file) => `${folder}/${file}`),
    )
    .filter((file) => file.endsWith('.ts') && !/\.test\.ts$|test-support|fixtures/.test(file))
    .map(read)
    .join('\n');
  expect(codes.length).toBeGreaterThan(0);
  expect(codes.filter((code) => !source.includes(`'${code}'`))).toEqual([]);
});

test.each(Object.keys(BUILTINS))('the plugin %s lists the catalogue that it has', async (id) => {
  const { default: plugin } = await BUILTINS[id]();
  expect('errors' in plugin).toBe(existsSync(packagePath('plugins', id, 'errors.ts')));
});

test("a catalogue's error is a ToolError", () => {
  const PoolError = defineErrors({ POOL_EMPTY: 'The pool has nothing left.' });
  const error = new PoolError('POOL_EMPTY', 'Pool 7 is empty.', { hint: 'Fill it.' });
  expect(isToolError(error)).toBe(true);
  expect(error).toMatchObject({
    code: 'POOL_EMPTY',
    message: 'Pool 7 is empty.',
    hint: 'Fill it.',
  });
});
