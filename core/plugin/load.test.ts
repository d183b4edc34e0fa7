import { expect, test } from '@jest/globals';
import { runCli, tempFolder } from '../../test/cli.js';
import { packagePath } from '../index.js';

const source = (id, keyword = 'export default') => `${keyword} {
  id: '${id}', apiVersion: 1,
  selfTest: ({ check }) => check('loaded ${id}', () => {}),
};`;
const manifest = (fields) => JSON.stringify({ type: 'module', ...fields });

const cwd = tempFolder({
  'file.mjs': source('file'),
  'common.cjs': source('common', 'module.exports ='),
  'a folder/package.json': manifest({ main: 'lib/main.js' }),
  'a folder/lib/main.js': source('folder'),
  'node_modules/@acme/esm/package.json': manifest({
    name: '@acme/esm',
    exports: { import: './p.js' },
  }),
  'node_modules/@acme/esm/p.js': source('package'),
  'lone.mjs': `import { definePlugin, defineTool, z } from 'evernode-mcp-kernel';
    import { RULES } from 'evernode-mcp-kernel/determinism';
    const owner = defineTool({
      name: 'owner', description: 'Who owns the rules.', worker: true,
      input: z.object({}), output: z.object({ owner: z.string() }),
      annotations: { readOnlyHint: true }, handler: () => ({ owner: RULES.owner }),
    });
    export default definePlugin({ id: 'lone', apiVersion: 1, tools: [owner] });`,
  'syntax.mjs': 'export default {',
  'throws.mjs': 'throw new Error("kaboom");',
  'needs-package.mjs': 'import "left-unpadded";',
  'no-default.mjs': 'export const plugin = {};',
});
const smoke = (...args) => runCli(['--smoke', '--without', 'templates', ...args], { cwd });

test('plugins load by file, folder and package name, and only once', async () => {
  const sources = ['./file.mjs', 'file.mjs', './common.cjs', './a folder', '@acme/esm'];
  const { stdout } = await smoke(...sources.flatMap((each) => ['--plugin', each]));
  expect(stdout.match(/(?<=loaded )\w+/g)).toEqual(['file', 'common', 'folder', 'package']);
});

test('a lone file imports this package without installing it, in a worker too', async () => {
  const { stdout, stderr } = await runCli(['--plugin', './lone.mjs', 'call', 'owner'], { cwd });
  expect([stderr, JSON.parse(stdout)]).toEqual(['', { owner: 'determinism' }]);
});

test.each([
  ['./syntax.mjs', /To see the line, run: node --check ".*syntax.mjs"/],
  ['./throws.mjs', /^PLUGIN_INVALID: Plugin ".\/throws.mjs" failed to load: kaboom\n$/],
  ['./needs-package.mjs', /"left-unpadded" is not installed.\nRun: npm install/],
  ['./no-default.mjs', /Plugin ".\/no-default.mjs" has no plugin as its default export/],
  ['./absent.js', /Plugin ".\/absent.js" was not found/],
  ['simulater', /Plugin "simulater" was not found.\nGive a built-in id \(.*simulator/],
  ['data:text/javascript,export default {}', /was not found/],
])('%s stops start-up', async (plugin, words) => {
  expect(await runCli(['--plugin', plugin], { cwd })).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(words),
  });
});

test('--without leaves out a plugin by its id, and refuses an id that nothing has', async () => {
  const probe = ['call', '--plugin', packagePath('test/plugins/probe.js')];
  expect((await runCli(probe)).stdout).toMatch(/^echo /m);
  expect((await runCli([...probe, '--without', 'probe'])).stdout).not.toMatch(/^echo /m);
  expect((await runCli(['call', '--without', 'nope'])).stderr).toMatch(/"nope".*\nThe ids are/);
});
