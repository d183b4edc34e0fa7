import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { packagePath } from '../core/index.js';
import { CLIENTS } from '../transports/test-support/clients.js';
import { run, runCli, tempFolder } from './cli.js';
import { startServe } from './serve.js';

// The example as its author has it: a folder of its own, with the kernel as a dependency.
const example = tempFolder();
cpSync(packagePath('examples/plugin'), example, {
  recursive: true,
  filter: (file) => path.basename(file) !== 'node_modules',
});
mkdirSync(path.join(example, 'node_modules'));
symlinkSync(packagePath(), path.join(example, 'node_modules/evernode-mcp-kernel'), 'junction');

const node = (args, options) => run(process.execPath, args, options);

describe.each(Object.keys(CLIENTS))('with the example plugin, over %s', (transport) => {
  let client;
  const call = async (name, args) =>
    (await client.callTool({ name, arguments: args })).structuredContent;
  const check = async (files, edit = (source) => source) => {
    const edited = { ...files, 'src/contract.js': edit(files['src/contract.js']) };
    const { findings } = await call('check_determinism', { files: edited, entry: 'src/index.js' });
    return findings
      .filter(({ severity }) => severity !== 'low')
      .map(({ rule, file }) => [rule, file]);
  };

  beforeAll(async () => {
    client = await CLIENTS[transport](['--plugin', example]);
    await client.listTools();
  });
  afterAll(() => client.close());

  test('the main job runs: a generated project is clean until a clock is planted', async () => {
    const { files } = await call('generate_contract', { template: 'blank' });
    expect(await check(files)).toEqual([]);
    const plant = (source) => source.replace('state.count += by', 'state.count += Date.now()');
    expect(await check(files, plant)).toEqual([['wall-clock-time', 'src/contract.js']]);
  });

  test('its tool answers', async () => {
    expect(await call('ledgers_for', { minutes: 60 })).toEqual({ ledgers: 1800 });
  });

  test('its template is offered and generated, and its rule follows a value', async () => {
    expect((await call('list_templates')).templates).toContain('guestbook');
    const { files } = await call('generate_contract', { template: 'guestbook' });
    expect(await check(files)).toEqual([]);
    const plant = (source) =>
      source.replace('by: caller', "by: require('unique-names-generator').uniqueNamesGenerator()");
    expect(await check(files, plant)).toEqual([['generated-name', 'src/contract.js']]);
  });
});

test("the example plugin's own tests pass", async () => {
  const { code, stdout } = await node(['--test', '--test-reporter=tap', 'plugin.test.js'], {
    cwd: example,
  });
  expect(stdout).toMatch(/# pass 4\n# fail 0/);
  expect(code).toBe(0);
});

test('a plugin declared as the docs say installs with no registry, and runs', async () => {
  const [declared] = /\{\s+"peerDependencies".*?\n\}/s.exec(
    readFileSync(packagePath('docs/plugins.md'), 'utf8'),
  );
  const manifest = JSON.parse(readFileSync(path.join(example, 'package.json'), 'utf8'));
  expect(manifest).toMatchObject(JSON.parse(declared));

  const cwd = tempFolder({ 'package.json': '{}' });
  const flags = ['--offline', '--install-links', '--no-audit', '--cache', tempFolder()];
  expect(await run('npm', ['install', ...flags, example], { cwd })).toMatchObject({ code: 0 });
  const args = ['--plugin', manifest.name, 'call', 'ledgers_for', '{"minutes": 60}'];
  expect(JSON.parse((await runCli(args, { cwd })).stdout)).toEqual({ ledgers: 1800 });
});

test('the WebSocket example calls a tool, with a token', async () => {
  const env = { EVERNODE_MCP_TOKEN: 'a+token?' };
  const { url } = await startServe([], env);
  const client = packagePath('examples/websocket-client/client.js');
  const { stdout } = await node([client, `${url.replace('http', 'ws')}/ws`], { env });
  expect(JSON.parse(stdout).findings).toMatchObject([
    { rule: 'wall-clock-time', severity: 'high' },
  ]);
});

test('the demo catches its bug, shows the fork, and then finds a hidden one', async () => {
  const { code, stdout, stderr } = await node([packagePath('examples/demo/demo.js')]);
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/high wall-clock-time at src\/contract\.js:\d+.*diverged: .*agreed: /s);
  expect(stdout).toMatch(/"propose".*"vote".*"cmd".*diverged, after/s);
});
