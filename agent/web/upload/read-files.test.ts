import { expect, test } from '@jest/globals';
import { readProject, readSolidity } from './read-files.js';

const SOURCE = '// Größe\r\ncontract A {}';
const utf16 = () => Buffer.from(`\ufeff${SOURCE}`, 'utf16le');
const inFolder = (path, text = 'x') =>
  Object.assign(new File([text], path.split('/').at(-1)), { webkitRelativePath: `app/${path}` });

test.each([
  ['UTF-8', SOURCE],
  ['UTF-8 with a mark', `\ufeff${SOURCE}`],
  ['UTF-16 LE', utf16()],
  ['UTF-16 BE', utf16().swap16()],
])('reads %s', async (_, content) => {
  expect(await readSolidity(new File([content], 'A.SOL'))).toEqual({
    fileName: 'A.SOL',
    source: SOURCE,
  });
});

test.each([
  ['A.txt', SOURCE, 'A.txt is not a .sol file.'],
  ['A.sol', ' \n', 'A.sol is empty.'],
  ['A.sol', Buffer.from([80, 75, 3, 4, 0, 0]), 'A.sol is not a text file.'],
  ['A.sol', 'x'.repeat(1_000_001), 'A.sol is too large.'],
])('refuses a bad %s (%#)', async (name, content, message) => {
  await expect(readSolidity(new File([content], name))).rejects.toThrow(message);
});

test('takes only the source from a folder', async () => {
  const kept = ['src/index.ts', 'src/schema.sql', 'package.json'];
  const left = ['node_modules/a/index.js', 'dist/index.js', '.keys/user.json', '.env', 'logo.png'];
  expect(Object.keys(await readProject([...kept, ...left].map((path) => inFolder(path))))).toEqual(
    kept,
  );
});

test('refuses a project with no source, or too much', async () => {
  await expect(readProject([inFolder('logo.png')])).rejects.toThrow('no contract source');
  const large = ['a.js', 'b.js'].map((path) => inFolder(path, 'x'.repeat(1_100_000)));
  await expect(readProject(large)).rejects.toThrow('too large');
});
