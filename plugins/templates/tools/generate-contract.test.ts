import { pathToFileURL } from 'node:url';
import { afterAll, describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { contribute, definePlugin } from '../../../core/index.js';
import { run, tempFolder } from '../../../test/cli.js';
import { connect } from '../../../test/mcp.js';
import { TEMPLATES } from '../index.js';
import { toProjectName } from '../project-name.js';

const KEY = `ed${'ab'.repeat(32)}`;

const mcp = await connect();
afterAll(() => mcp.close());

const generate = (args) => mcp.call('generate_contract', { template: 'blank', ...args });
const refuse = (args) => mcp.callForError('generate_contract', { template: 'blank', ...args });

test('list_templates gives the eleven, in order, and says which hold money', async () => {
  const { templates, details } = await mcp.call('list_templates');
  expect(templates.join(' ')).toBe(
    'blank escrow subscription game_backend voting token_gated payment_splitter ' +
      'oracle_consumer streaming_payment multisig_treasury sqlite',
  );
  const withMoney = details.filter(({ holdsMoney }) => holdsMoney).map(({ name }) => name);
  expect(withMoney.join(' ')).toBe(
    'escrow subscription payment_splitter streaming_payment multisig_treasury',
  );
});

test('a project has its files, under the default name', async () => {
  const { files, entry } = await generate();
  expect(entry).toBe('src/index.js');
  expect(Object.keys(files)).toEqual(
    expect.arrayContaining([
      ...['src/index.js', 'src/state.js', 'dist/hp.cfg.override', 'package.json', '.gitignore'],
      ...['client/client.js', 'README.md', 'scenario.json', 'test/contract.test.js'],
    ]),
  );
  expect(JSON.parse(files['package.json'])).toMatchObject({ name: 'mycontract', type: 'commonjs' });
  expect(JSON.parse(files['dist/hp.cfg.override']).contract).toMatchObject({
    consensus: { mode: 'private' },
    npl: { mode: 'private' },
  });
  expect(files['README.md']).toMatch(/^# mycontract\n[^]*## Run it/);
});

test.each(['Game Backend', 'game-backend', ' GAME_BACKEND\r\n'])('finds %j', async (template) => {
  expect((await generate({ template })).template).toBe('game_backend');
});

test.each(['escro', '../runtime', '__proto__', ''])('has no template %j', async (template) => {
  expect(await refuse({ template })).toMatch(/TEMPLATE_NOT_FOUND.*Choose one of: blank, escrow/s);
});

describe('name', () => {
  test.each([
    ['My App', 'my-app'],
    ['Café №1', 'cafe-no1'],
    ['_.hidden', 'hidden'],
    ['合约', 'mycontract'],
  ])('%j becomes %s, with a note', async (given, name) => {
    const project = await generate({ name: given });
    expect(JSON.parse(project.files['package.json']).name).toBe(name);
    expect(project.notes.at(-1)).toContain(`"${name}"`);
  });

  test('any text becomes a safe name, which then stays as it is', () => {
    const isSafe = (text) => {
      const name = toProjectName(text);
      expect(name).toMatch(/^[a-z0-9][a-z0-9_-]{0,63}$/);
      expect(toProjectName(name)).toBe(name);
    };
    const texts = ['binary', 'grapheme-ascii'].map((unit) => fc.string({ unit, size: 'medium' }));
    fc.assert(fc.property(fc.oneof(...texts), isSafe), { seed: 5, numRuns: 500 });
  });
});

describe('admin', () => {
  test('reaches the settings of every template, in lower case', async () => {
    for (const template of (await mcp.call('list_templates')).templates) {
      const { files } = await generate({ template, admin: ` ${KEY.toUpperCase()}\r\n` });
      expect(JSON.parse(files['src/config.json']).admin).toBe(KEY);
    }
  });

  test('left out, the notes say how to set it', async () => {
    expect((await generate()).notes.join()).toMatch(/No admin is set.*src\/config\.json/);
  });

  test.each([KEY + 'cd'.repeat(32), 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh', '", "x": "'])(
    '%s is refused, and not repeated',
    async (admin) => {
      const message = await refuse({ admin });
      expect(message).toContain('INVALID_ARGUMENTS');
      expect(message).not.toContain(admin);
    },
  );
});

describe("a third party's template", () => {
  async function withTemplate(fields, use) {
    const template = { name: 'own', description: 'Mine.', keywords: [], ...fields };
    const contributes = [contribute(TEMPLATES, template)];
    const plugin = definePlugin({ id: 'mine', apiVersion: 1, needs: ['templates'], contributes });
    const own = await connect({ plugins: [plugin] });
    return use(own).finally(() => own.close());
  }
  const generateOwn = (own) => own.call('generate_contract', { template: 'own', name: 'app' });

  test('may be inline files alone', async () => {
    const project = await withTemplate({ files: { 'a.js': '// {{name}}' } }, generateOwn);
    expect(project).toEqual({
      template: 'own',
      name: 'app',
      files: { 'a.js': '// app' },
      notes: [],
    });
  });

  test('may be a folder over the runtime', async () => {
    const folder = tempFolder({
      'src/contract.js': '\uFEFF// mine',
      _gitignore: 'mine',
      'node_modules/a/index.js': '',
    });
    const fields = { files: pathToFileURL(folder), runtime: 'basic' };
    const { files } = await withTemplate(fields, generateOwn);
    expect(files).toMatchObject({ 'src/contract.js': '// mine', '.gitignore': 'mine' });
    expect(Object.keys(files)).toContain('src/runtime/round.js');
    expect(Object.keys(files).join()).not.toContain('node_modules');
  });

  test.each(['basic', 'money'])(
    'needs only src/contract.js to pass npm test, on %s',
    async (runtime) => {
      const contract = 'module.exports = { version: 1, initialState: () => ({}), commands: {} };';
      const fields = { files: { 'src/contract.js': contract }, runtime };
      const { files } = await withTemplate(fields, generateOwn);
      const { code, stdout } = await run('npm', ['test'], { cwd: tempFolder(files) });
      expect([code, stdout]).toEqual([0, expect.stringMatching(/pass [1-9]/)]);
    },
  );

  test.each([
    [{ files: `${tempFolder()}/missing` }, /FILE_UNREADABLE/],
    [{ files: { '../outside.js': '' } }, /mine.*stays in the project/s],
    [{ files: { '/outside.js': '' } }, /mine.*stays in the project/s],
    [{ files: {}, name: 'escrow' }, /escrow/],
    [{ files: {}, keywords: ['...'] }, /must hold a word/],
  ])('%j is refused', async (fields, message) => {
    await expect(withTemplate(fields, generateOwn)).rejects.toThrow(message);
  });
});
