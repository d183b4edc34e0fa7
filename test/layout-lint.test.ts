import { expect, test } from '@jest/globals';
import { Linter } from 'eslint';
import { packagePath } from '../core/index.js';
import { importDirection } from '../scripts/import-direction.js';

const config = {
  files: ['**/*.ts'],
  plugins: { project: { rules: { direction: importDirection } } },
  rules: { 'project/direction': 'error' },
};
const lint = (file, code) =>
  new Linter({ cwd: packagePath() })
    .verify(code, config, packagePath(file))
    .map(({ message }) => message);

test.each([
  ['core/a.ts', '../plugins/hosts/index.js', /core may not import plugins/],
  ['transports/a.ts', '../cli/boot.js', /transports may not import cli/],
  ['runtime/a.ts', '../core/index.js', /nothing of the kernel/],
  ['cli/commands/a.ts', '../../plugins/simulator/index.js', /belongs in its plugin/],
  ['plugins/hosts/a.ts', '../../core/kernel.js', /imports core\/index\.js/],
  ['plugins/hosts/a.ts', '../hotpocket/consensus.js', /its public API/],
  ['plugins/hosts/a.ts', '../evm/index.js', /needs/],
  ['plugins/hosts/commands/a.ts', 'node:fs', /through the workspace/],
  ['plugins/hosts/a.ts', '@modelcontextprotocol/sdk/types.js', /Only transports/],
])('%s may not import %s', (file, specifier, message) => {
  expect(lint(file, `import '${specifier}';`)).toEqual([expect.stringMatching(message)]);
});

test('a plugin may import what it needs, and core may not name the field', () => {
  expect(lint('plugins/hosts/a.ts', "import '../hotpocket/index.js';")).toEqual([]);
  expect(lint('core/a.ts', 'export const xahauUrl = 1;')).toEqual([
    expect.stringMatching(/Evernode word/),
  ]);
});
