import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { afterAll, describe, expect, test } from '@jest/globals';
import { runCli, tempFolder } from '../../../test/cli.js';
import { connect } from '../../../test/mcp.js';
import { BUILTIN_TEMPLATES } from '../builtin/index.js';
import { UNVERSIONED } from '../test-support/unversioned.js';

const mcp = await connect({ allowedDirs: ['*'] });
afterAll(() => mcp.close());

const upgrade = (dir, args) => mcp.call('upgrade_project', { dir, ...args });
const oldProject = (template, edits) => tempFolder({ ...UNVERSIONED[template].files, ...edits });
const edited = (template, file, change = (text) => `${text}// mine\n`) => ({
  [file]: change(UNVERSIONED[template].files[file]),
});

function filesIn(dir) {
  const entries = readdirSync(dir, { recursive: true, withFileTypes: true });
  const files = entries
    .filter((each) => each.isFile())
    .map((each) => path.join(each.parentPath, each.name));
  return Object.fromEntries(
    files.map((file) => [
      path.relative(dir, file).replaceAll('\\', '/'),
      readFileSync(file, 'utf8'),
    ]),
  );
}

/** Asks before the migration is saved, and after. */
async function expectTheSameAnswers(dir, template) {
  const { settings, state, ledger, reads } = UNVERSIONED[template];
  const { TestNode } = createRequire(path.join(dir, 'index.js'))('./test/harness');
  const node = new TestNode(settings);
  for (const [file, text] of Object.entries(state))
    writeFileSync(path.join(node.folder, file), text);
  for (const isSaved of [false, true]) {
    if (isSaved) await node.skipTo(ledger);
    for (const { user, message, reply } of reads) {
      expect(await node.read(user, message)).toMatchObject(reply);
    }
  }
  node.close();
}

const MOVABLE = BUILTIN_TEMPLATES.filter((each) => each.name in UNVERSIONED);

test.each(MOVABLE.map(({ name }) => name))(
  '%s becomes a new project, and gives the same answers',
  async (template) => {
    const dir = oldProject(template);
    expect(await upgrade(dir)).toMatchObject({ kept: [] });
    const { files } = await mcp.call('generate_contract', { template, name: 'a' });
    const own = { 'package.json': '', 'src/config.json': '' };
    expect({ ...filesIn(dir), ...own }).toEqual({ ...files, ...own });
    expect(JSON.parse(filesIn(dir)['package.json'])).toMatchObject(
      JSON.parse(files['package.json']),
    );
    await expectTheSameAnswers(dir, template);
    expect((await upgrade(dir)).changed).toEqual([]);
  },
);

describe('what the builder has edited', () => {
  test.each(['src/contract.js', 'src/rules.js', 'src/index.js', 'test/harness.js', 'README.md'])(
    'is kept, and still works: %s',
    async (file) => {
      const edit = edited('game_backend', file);
      const dir = oldProject('game_backend', edit);
      expect((await upgrade(dir)).kept).toEqual([file]);
      expect(filesIn(dir)).toMatchObject(edit);
      await expectTheSameAnswers(dir, 'game_backend');
      expect(await upgrade(dir)).toMatchObject({ changed: [], kept: [file] });
    },
  );

  test.each([
    ['blank', edited('blank', 'src/runtime/limits.js'), /edited src\/runtime\/limits\.js/],
    ['blank', edited('blank', 'src/state.js'), /edited src\/state\.js/],
    [
      'blank',
      edited('blank', 'src/contract.js', (text) => text.replace('run({', 'async run({')),
      /async `run`/,
    ],
    ['blank', { 'src/hooks.js': 'module.exports = [{ run() {} }];' }, /hooks have a new shape/],
    ['blank', { 'src/mine.js': "require('./runtime/store');" }, /imports src\/runtime\/store\.js/],
    ['oracle_consumer', edited('oracle_consumer', 'src/contract.js'), /`prepare`/],
    ['oracle_consumer', edited('oracle_consumer', 'src/vote.js'), /edited src\/vote\.js/],
    ['oracle_consumer', edited('oracle_consumer', 'src/index.js'), /must call `serve`/],
  ])('stops the upgrade where it would not work (%#)', async (template, edit, message) => {
    const dir = oldProject(template, edit);
    const before = filesIn(dir);
    expect(await mcp.callForError('upgrade_project', { dir })).toMatch(message);
    expect(filesIn(dir)).toEqual(before);
  });

  test('does not include line endings or a byte order mark', async () => {
    const saved = Object.entries(UNVERSIONED.token_gated.files).map(([file, text]) => [
      file,
      `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    ]);
    expect((await upgrade(tempFolder(Object.fromEntries(saved)))).kept).toEqual([]);
  });
});

describe('a project with a lock', () => {
  const generate = async (args) =>
    (await mcp.call('generate_contract', { template: 'blank', ...args })).files;

  test.each([{}, { typescript: true }])(
    'gets back a runtime that is missing (%j)',
    async (args) => {
      const files = await generate(args);
      const dir = tempFolder(files);
      rmSync(path.join(dir, 'src', 'runtime'), { recursive: true });
      expect((await upgrade(dir)).changed).toEqual(['src/runtime']);
      expect(filesIn(dir)).toEqual(files);
    },
  );

  test('is never moved to an older runtime', async () => {
    const files = await generate();
    const lock = JSON.stringify({ ...JSON.parse(files['runtime.lock.json']), runtime: '10.0.0' });
    const dir = tempFolder({ ...files, 'runtime.lock.json': lock });
    expect(await mcp.callForError('upgrade_project', { dir })).toMatch(/10\.0\.0, is newer/);
  });
});

test('any other folder is refused', async () => {
  const dir = tempFolder({ 'package.json': '{}' });
  expect(await mcp.callForError('upgrade_project', { dir })).toMatch(/NOT_GENERATED/);
});

test('the command shows the diff, and with --dry-run writes nothing', async () => {
  const dir = oldProject('blank');
  const { code, stdout } = await runCli(['upgrade', dir, '--dry-run']);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^\+.*"file:src\/runtime"/m)]);
  expect(filesIn(dir)).toEqual(UNVERSIONED.blank.files);
});

test('check reports the old runtime as high, until it is upgraded', async () => {
  const dir = oldProject('blank');
  const found = async () => (await mcp.call('check_determinism', { dir, detail: 'full' })).findings;
  expect(await found()).toMatchObject([{ rule: 'outdated-runtime', severity: 'high' }]);
  await upgrade(dir);
  expect(await found()).toEqual([]);
});
