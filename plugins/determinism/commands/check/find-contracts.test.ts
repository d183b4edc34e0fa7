import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { relativePath, Workspace } from '../../../../core/index.js';
import { tempFolder } from '../../../../test/cli.js';
import { buildsFrom, contract, manifest } from '../../../../test/contracts.js';
import { openInput } from '../../project/open.js';
import { ContractFinder } from './find-contracts.js';

const PLAIN = contract('1');
const USES_APP = contract('app', "const app = require('./app');");

async function find(files, paths = ['.']) {
  const folder = typeof files === 'string' ? files : tempFolder(files);
  const workspace = new Workspace();
  const targets = await new ContractFinder(workspace).find(
    paths.map((each) => path.join(folder, each)),
  );
  return {
    targets: targets.map(
      ({ dir, entry, scope }) =>
        `${entry ? relativePath(folder, path.join(dir, entry)) : '*'} ${scope}`,
    ),
    sent: [...(await openInput(targets[0], workspace)).texts.keys()].sort(),
  };
}

describe('in a folder', () => {
  test.each([
    [
      'the build script',
      { 'package.json': buildsFrom('src/contract.js'), 'src/contract.js': PLAIN },
      'src/contract.js',
    ],
    [
      'a quoted Windows path',
      { 'package.json': buildsFrom('"src\\my app.js"'), 'src/my app.js': PLAIN },
      'src/my app.js',
    ],
    ['the call of init, with no manifest', { 'a.js': '', 'lib/start.ts': PLAIN }, 'lib/start.ts'],
    [
      'the call of init, when main names no file',
      { 'package.json': manifest({ main: 'gone.js' }), 'src/startup.js': PLAIN },
      'src/startup.js',
    ],
    [
      'the call of init, when package.json is broken',
      { 'package.json': '{', 'index.js': PLAIN },
      'index.js',
    ],
    [
      'the file that imports the one with init',
      { 'index.js': "require('./boot');", 'boot.js': PLAIN },
      'index.js',
    ],
    [
      'main, and not a script that also imports it',
      {
        'package.json': manifest({ main: 'index.js' }),
        'index.js': PLAIN,
        'mock.js': "require('./index');",
      },
      'index.js',
    ],
    [
      'the build script, when init was forgotten',
      { 'package.json': buildsFrom('index.js'), 'index.js': 'exports.run = 1;' },
      'index.js',
    ],
    [
      'source in a folder named like build output',
      { 'src/build/index.js': PLAIN },
      'src/build/index.js',
    ],
  ])('the entry is found by %s', async (_, files, entry) => {
    expect((await find(files)).targets).toEqual([`${entry} project`]);
  });

  test('packages, hidden folders, build output, bundles and tests are no entries', async () => {
    const { targets, sent } = await find({
      'package.json': manifest({
        main: 'lib/index.js',
        scripts: { pack: 'ncc build lib/index.js --out release' },
      }),
      'tsconfig.json': '{ // compiled\n"compilerOptions": { "outDir": "./lib" } }',
      'src/index.ts': PLAIN,
      'test/start.test.js': PLAIN,
      'upload/index.js': `function __nccwpck_require__() {}\n${PLAIN}`,
      ...Object.fromEntries(
        ['lib', 'dist', 'release', '.cache', 'node_modules/x'].map((folder) => [
          `${folder}/index.js`,
          PLAIN,
        ]),
      ),
    });
    expect(targets).toEqual(['src/index.ts project']);
    expect(sent.filter((file) => /^(lib|dist|release|\.cache|node_modules)\//.test(file))).toEqual(
      [],
    );
  });

  test('each contract of a tree is a target, and a client is not', async () => {
    const { targets } = await find({
      'client/package.json': '{ "main": "index.js" }',
      'client/index.js': "require('hotpocket-js-client');",
      'escrow/package.json': buildsFrom('index.js'),
      'escrow/index.js': PLAIN,
      'games/chess.js': PLAIN,
      'games/dice.js': PLAIN,
    });
    expect(targets.sort()).toEqual([
      'escrow/index.js project',
      'games/chess.js project',
      'games/dice.js project',
    ]);
  });

  test('with no contract, all its files are checked', async () => {
    expect(await find({ 'a.js': '', 'lib/b.ts': '' })).toEqual({
      targets: ['* project'],
      sent: ['a.js', 'lib/b.ts'],
    });
  });

  test("a project's source folder is checked from the project's root", async () => {
    const files = { 'package.json': manifest(), 'src/index.js': PLAIN, 'schema.sql': '' };
    expect(await find(files, ['src'])).toEqual({
      targets: ['src/index.js contract'],
      sent: ['schema.sql', 'src/index.js'],
    });
  });

  test('a link that loops does no harm', async () => {
    const folder = tempFolder({ 'index.js': PLAIN });
    symlinkSync(folder, path.join(folder, 'again'), 'junction');
    expect((await find(folder)).targets).toEqual(['index.js project']);
  });

  test('files that the entry does not reach cannot push it past the limits', async () => {
    const pages = Array.from({ length: 600 }, (_, n) => [`site/page${n}.js`, '']);
    const { sent } = await find({
      ...Object.fromEntries(pages),
      'a-big.js': `// ${'x'.repeat(3 * 1024 * 1024)}`,
      'src/deep/index.js': USES_APP,
      'src/deep/app.js': '',
    });
    expect(sent).toEqual(['src/deep/app.js', 'src/deep/index.js']);
  });
});

describe('a named file', () => {
  test('comes with what it imports, and not with its neighbours', async () => {
    const { targets, sent } = await find(
      {
        'c/index.js': contract(
          '1',
          "require('./App'); require('../shared'); require(`./jobs/${name}`);",
        ),
        'c/app.ts': "import { a } from './util.js'; import fees from './fees.json';",
        'c/util.ts': '',
        'c/fees.json': '{}',
        'c/jobs/daily.js': '',
        'c/other.js': '',
        'shared/index.js': '',
      },
      ['c/index.js'],
    );
    expect(targets).toEqual(['c/index.js contract']);
    expect(sent).toEqual([
      '../shared/index.js',
      'app.ts',
      'fees.json',
      'index.js',
      'jobs/daily.js',
      'util.ts',
    ]);
  });

  test('comes with the SQL near it, if it names SQL', async () => {
    const files = { 'index.js': contract('1', "require('sqlite3');"), 'db/schema.sql': '' };
    expect((await find(files, ['index.js'])).sent).toEqual(['db/schema.sql', 'index.js']);
  });

  test('is judged as part of the contract that imports it', async () => {
    const files = { 'package.json': manifest(), 'index.js': USES_APP, 'app.js': '' };
    expect((await find(files, ['app.js'])).targets).toEqual(['index.js contract']);
  });

  test('is a fragment if no contract imports it', async () => {
    expect((await find({ 'util.js': '' }, ['util.js'])).targets).toEqual(['util.js fragment']);
  });

  test('is checked once, however often it is named or imported', async () => {
    const files = { 'index.js': USES_APP, 'app.js': '' };
    expect((await find(files, ['app.js', 'index.js', 'index.js'])).targets).toEqual([
      'index.js contract',
    ]);
    expect((await find(files, ['index.js', '.'])).targets).toEqual(['index.js project']);
  });
});

test.each([
  ['a path that does not exist', {}, 'gone.js', /No file or folder is at ".*gone\.js"/],
  ['a file that is not code', { 'notes.md': '' }, 'notes.md', /not JavaScript or TypeScript/],
  [
    'a folder with only build output',
    { 'dist/index.js': `__nccwpck_require__(1);${PLAIN}` },
    '.',
    /holds no JavaScript/,
  ],
])('%s is refused', (_, files, given, message) =>
  expect(find(files, [given])).rejects.toThrow(message),
);
