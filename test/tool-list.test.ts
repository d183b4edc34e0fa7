import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { packagePath } from '../core/index.js';
import { run } from './cli.js';
import { connect } from './mcp.js';

test('tools/list changes only on purpose; accept a change with `npm test -- tool-list -u`', async () => {
  const { client, close } = await connect({ plugins: ['simulator', 'evm'] });
  const { tools } = await client.listTools();
  await close();
  expect(tools.map(({ name }) => name)).toMatchSnapshot('order');
  for (const tool of tools) expect(JSON.stringify(tool, null, 1)).toMatchSnapshot(tool.name);
});

test('the default tools/list keeps to its budget, as every agent pays for it', async () => {
  const { client, close } = await connect({ allowedDirs: ['.'] });
  const { tools } = await client.listTools();
  await close();
  expect(JSON.stringify(tools).length).toBeLessThanOrEqual(30_500);
});

test('docs/tools.md is current; `npm run docs` rewrites it', async () => {
  const { stdout } = await run(process.execPath, [
    packagePath('scripts/tool-reference.js'),
    '--print',
  ]);
  expect(readFileSync(packagePath('docs/tools.md'), 'utf8').replaceAll('\r\n', '\n')).toBe(stdout);
});

test('a client gets the examples and the whole schemas only by asking', async () => {
  const { client, close } = await connect();
  const [plain, full] = [
    await client.listTools(),
    await client.listTools({ _meta: { examples: true } }),
  ];
  await close();
  expect(plain.tools.filter((tool) => '_meta' in tool)).toEqual([]);
  const finding = ({ tools }) =>
    tools.find(({ name }) => name === 'check_determinism').outputSchema.properties.findings.items;
  expect(Object.keys(finding(plain).properties)).toEqual(Object.keys(finding(full).properties));
  expect(finding(full).properties.severity.enum).toContain('high');
  expect(full.tools.find(({ name }) => name === 'list_templates')._meta.examples).toContain(
    'list the templates',
  );
});
