import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { build } from 'esbuild';
import { packagePath } from '../../../core/index.js';
import { run as runProgram, tempFolder } from '../../../test/cli.js';
import { simulate } from '../index.js';
import { contract, markedLine, PING, valuesOf } from '../test-support/contracts.js';
import { loadProject } from './project.js';

const rounds = [PING];
const sent = async (options) => {
  const report = await simulate({ rounds, nodes: 2, ...options });
  return report.verdict === 'agreed' ? valuesOf(report.rounds[0])[0] : report.summary;
};

describe('paths', () => {
  test.each(['../a', 'a/../../b', '/a', 'C:\\a', '..\\a', '', 'a/', 'a\0b', 'x'.repeat(300)])(
    '%j is refused',
    (name) =>
      expect(simulate({ files: { 'index.js': '', [name]: '' }, rounds })).rejects.toMatchObject({
        code: 'INVALID_ARGUMENTS',
      }),
  );

  test('one name cannot be both a file and a folder', () =>
    expect(simulate({ files: { 'index.js': '', a: '', 'a/b': '' }, rounds })).rejects.toThrow(
      'a file and a folder',
    ));
});

describe('the entry', () => {
  test.each([
    [
      {
        'package.json': '\uFEFF{"scripts": {"build": "npx ncc build src/app.js -o dist"}}',
        'src/app.js': '',
        'index.js': '',
      },
      'src/app.js',
    ],
    [{ 'src/contract.js': '', 'dist/index.js': '' }, 'src/contract.js'],
    [{ 'hp.cfg.override': '{"contract": {"bin_args": "b.js"}}', 'a.js': '', 'b.js': '' }, 'b.js'],
    [{ './only.ts': '', 'data.json': '' }, 'only.ts'],
  ])('is found in %j', async (files, entry) =>
    expect((await loadProject({ files })).entry).toBe(entry),
  );

  test('that is missing is named', async () => {
    await expect(loadProject({ files: { 'index.js': '' } }, 'main.js')).rejects.toThrow(
      '"main.js" does not exist',
    );
    await expect(loadProject({ dir: tempFolder() })).rejects.toThrow('holds no JavaScript');
  });
});

test('a project is deployed without its packages, build and dot files; a bundle is deployed alone', async () => {
  const override = '{"contract": {"version": "7"}}';
  const dir = tempFolder({
    'index.js': '',
    '.env': '',
    'node_modules/a/index.js': '',
    'dist/index.js': '',
    'dist/a.json': '',
    'dist/hp.cfg.override': override,
  });
  const filesFor = async (entry) => [...(await loadProject({ dir }, entry)).files.keys()].sort();
  expect([await filesFor(), await filesFor('dist/index.js')]).toEqual([
    ['a.json', 'index.js'],
    ['a.json', 'index.js'],
  ]);
  expect((await loadProject({ dir })).config).toEqual({ version: '7' });
});

describe('source runs as its bundle would', () => {
  test("hpdevkit's mix of export and require", async () => {
    const files = {
      'src/contract.js': contract("await send(require('./logic').answer);"),
      'src/logic.js': "const path = require('path');\nexport const answer = path.basename('a/b');",
    };
    expect(await sent({ files })).toBe('b');
  });

  test('the same mix, saved with a byte order mark and CRLF', async () => {
    const source =
      "\uFEFFimport fs from 'fs';\r\nfs.writeFileSync('a', require('os').hostname());\r\n";
    const { divergence } = await simulate({ files: { 'index.js': source }, rounds: [{}] });
    expect(divergence.causes).toMatchObject([{ line: 2, code: expect.stringMatching(/^fs.*;$/) }]);
  });

  test('a package of ES modules', async () => {
    const source = `import HotPocket from 'hotpocket-nodejs-contract';
      await new HotPocket.Contract().init(async (ctx) => ctx.users.list()[0].send({ value: typeof import.meta.url }));`;
    expect(
      await sent({ files: { 'package.json': '{"type": "module"}', 'index.js': source } }),
    ).toBe('string');
  });

  test('TypeScript with enums, a .js specifier and a top-level await', async () => {
    const files = {
      'index.ts': `import { Contract } from 'hotpocket-nodejs-contract';
        import { Kind } from './kind.js';\nawait new Contract().init(async (ctx: any) => ctx.users.list()[0].send({ value: Kind.B }));`,
      'kind.ts': 'export enum Kind { A, B }',
      'unused.ts': 'const broken = ;',
    };
    expect(await sent({ files })).toBe(1);
  });

  test('a TypeScript syntax error has its line', async () => {
    const { problems } = await simulate({ files: { 'index.ts': '\n\nconst a: = 1;' }, rounds });
    expect(problems).toMatchObject([{ kind: 'cannot-start', file: 'index.ts', line: 3 }]);
  });
});

describe('packages', () => {
  test("the project's own copy of the library comes before ours", async () => {
    const ours = realpathSync(packagePath('node_modules', 'hotpocket-nodejs-contract'));
    const dir = tempFolder({
      'index.js': contract('await send(HotPocket.isOwn);'),
      'node_modules/hotpocket-nodejs-contract/index.js': `module.exports = { ...require('original'), isOwn: true };`,
    });
    symlinkSync(ours, path.join(dir, 'node_modules', 'original'), 'junction');
    expect(await sent({ dir })).toBe(true);
  });

  test.each(['index.js', 'index.mjs'])(
    '%s loads one through a chain of links, with its hoisted needs',
    async (entry) => {
      const root = tempFolder({
        'repo/packages/answer/index.js': "module.exports = require('half') * 2;",
        'repo/node_modules/half/index.js': 'module.exports = 21;',
        'app/node_modules/.keep': '',
        'app/index.js': contract("await send(require('answer'));"),
        'app/index.mjs': `import answer from 'answer'; import HotPocket from 'hotpocket-nodejs-contract';
        new HotPocket.Contract().init(async (ctx) => ctx.users.list()[0].send({ value: answer }));`,
      });
      symlinkSync(path.join(root, 'repo', 'packages'), path.join(root, 'shortcut'), 'junction');
      symlinkSync(
        path.join(root, 'shortcut', 'answer'),
        path.join(root, 'app', 'node_modules', 'answer'),
        'junction',
      );
      expect(await sent({ dir: path.join(root, 'app'), entry })).toBe(42);
    },
  );

  test.each(['require', "require('fs').realpathSync.native"])(
    'a path that %s may not read is named',
    async (call) => {
      const file = path.join(tempFolder({ 'other.js': '' }), 'other.js');
      expect(await sent({ files: { 'index.js': `${call}(${JSON.stringify(file)});` } })).toContain(
        file,
      );
    },
  );

  test('a draw that a package puts off keeps the line that called it', async () => {
    const source = contract("await send(await require('salt')()); // here");
    const salt =
      'module.exports = () => new Promise((done) => setImmediate(() => done(Math.random())));';
    const files = { 'index.js': source, 'node_modules/salt/index.js': salt };
    const { divergence } = await simulate({ files, rounds });
    expect(divergence.causes).toMatchObject([{ source: 'random', line: markedLine(source) }]);
  });

  test('files take theirs from named folders', async () => {
    const moduleFolders = [tempFolder({ 'node_modules/answer/index.js': 'module.exports = 42;' })];
    expect(
      await sent({
        files: { 'index.js': contract("await send(require('answer'));") },
        moduleFolders,
      }),
    ).toBe(42);
  });
});

describe("a bundle's causes are the contract's lines, not its libraries'", () => {
  const source = contract('await Promise.all([send(1), send(2)]); // here');
  const project = () => {
    const dir = tempFolder({ 'src/contract.js': source });
    mkdirSync(path.join(dir, 'node_modules'));
    const library = ['node_modules', 'hotpocket-nodejs-contract'];
    symlinkSync(packagePath(...library), path.join(dir, ...library), 'junction');
    return dir;
  };
  const firstCause = async (dir) =>
    (await simulate({ dir, entry: 'dist/index.js', rounds })).divergence.causes[0];
  const SEND = 'const send = (value) => user.send({ value });';

  test('from ncc', async () => {
    const dir = project();
    const ncc = packagePath('node_modules', '@vercel', 'ncc', 'dist', 'ncc', 'cli.js');
    await runProgram(
      process.execPath,
      [ncc, 'build', 'src/contract.js', '-o', 'dist', '--no-cache'],
      { cwd: dir },
    );
    expect(await firstCause(dir)).toMatchObject({ file: 'dist/index.js', code: SEND });
  });

  test('minified, with a source map', async () => {
    const dir = project();
    const options = { bundle: true, minify: true, sourcemap: true, platform: 'node' };
    await build({
      ...options,
      absWorkingDir: dir,
      entryPoints: ['src/contract.js'],
      outfile: 'dist/index.js',
    });
    expect(await firstCause(dir)).toMatchObject({
      file: 'src/contract.js',
      line: markedLine(source) - 1,
      code: SEND,
    });
  });
});
