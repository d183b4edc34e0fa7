import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { tempFolder } from '../../test/cli.js';
import { safePath } from './paths.js';
import { Workspace } from './workspace.js';

const FILES = {
  'a.js': 'a',
  'lib/b.js': 'b',
  'lib/deep/c.js': 'c',
  '.env': '',
  'node_modules/d/e.js': '',
};

test('a path that is accepted stays inside its folder', () => {
  const parts = fc.array(fc.constantFrom('..', '.', '/', '\\', 'a', 'c:'), { maxLength: 8 });
  const resolve = (name) => {
    try {
      return path.resolve('/root', safePath(name));
    } catch {
      return '/root/refused';
    }
  };
  fc.assert(
    fc.property(parts, (each) => resolve(each.join('')).startsWith('/root/')),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  ['.', {}, ['a.js', 'lib/b.js', 'lib/deep/c.js']],
  ['.', { depth: 0 }, ['a.js']],
  ['.', { depth: 1 }, ['a.js', 'lib/b.js']],
  ['lib', {}, ['lib/b.js', 'lib/deep/c.js']],
  ['a.js', {}, []],
  ['.', { everything: true }, Object.keys(FILES).sort()],
])('a folder and files list %s with %j alike', async (under, listing, expected) => {
  for (const source of [{ dir: tempFolder(FILES) }, { files: FILES }]) {
    expect((await new Workspace().open(source)).list(under, listing)).toEqual(expected);
  }
});

test('the copy of sent files holds no code and no path of this machine, and is removed', async () => {
  const config = JSON.stringify({
    extends: ['/etc/a.json', '../../../../a', 'b/../../../../c', './d'],
  });
  const copy = (
    await new Workspace().open({ files: { 'a.js': 'secret', 'tsconfig.json': config } })
  ).onDisk();
  const read = (file) => readFileSync(copy.locate(file), 'utf8');
  expect([read('a.js'), JSON.parse(read('tsconfig.json')).extends]).toEqual([
    '',
    [null, null, null, './d'],
  ]);
  copy.release();
  expect(existsSync(copy.locate('.'))).toBe(false);
});

describe('allowed folders', () => {
  const top = tempFolder({ 'app/a.js': 'a', 'app-2/b.js': 'b' });
  const [app, other] = ['app', 'app-2'].map((name) => path.join(top, name));
  symlinkSync(other, path.join(app, 'link'), 'junction');
  symlinkSync(path.join(other, 'new.js'), path.join(app, 'dangling.js'));
  const workspace = new Workspace([app]);
  const refusal = expect.objectContaining({ code: 'FOLDER_NOT_ALLOWED' });

  test.each([other, `${app}/../app-2`, `${app}/link`, `${top}/absent`])(
    'way out %# is refused',
    async (dir) => {
      await expect(workspace.open({ dir })).rejects.toEqual(refusal);
      expect(() => workspace.write(dir, { 'c.js': '' })).toThrow(refusal);
    },
  );

  test('an open folder does not lead out either', async () => {
    const folder = await workspace.open({ dir: app });
    expect(folder.list('.', { everything: true })).toEqual(['a.js']);
    expect(
      ['link/b.js', '../app-2/b.js', `${other}/b.js`].flatMap((file) => folder.read(file) ?? []),
    ).toEqual([]);
    for (const file of ['link/c.js', 'dangling.js']) {
      expect(() => workspace.write(app, { [file]: '' }, { overwrite: true })).toThrow(refusal);
    }
    expect(readdirSync(other)).toEqual(['b.js']);
  });
});

test('a write that fails part way leaves everything as it was', () => {
  const dir = tempFolder({ 'a.txt': 'old' });
  const files = { 'a.txt': 'new', 'sub/b.txt': 'new', 'c.txt': 7 };
  expect(() => new Workspace().write(dir, files, { overwrite: true })).toThrow(
    /Could not write .*c\.txt/,
  );
  expect([readdirSync(dir), readFileSync(path.join(dir, 'a.txt'), 'utf8')]).toEqual([
    ['a.txt'],
    'old',
  ]);
});
