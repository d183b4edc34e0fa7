import { readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { CLIENTS } from '../transports/test-support/clients.js';
import { tempFolder } from './cli.js';
import { connect } from './mcp.js';

const MARK = 'mark_of_the_other_folder';
const CONTRACT = "require('fs').writeFileSync('at', String(Date.now()));";
const top = tempFolder({
  'allowed/app/index.js': CONTRACT,
  'allowed/trap/index.js': CONTRACT,
  'allowed-not/index.js': `${CONTRACT} // ${MARK}`,
  'allowed-not/scenario.json': JSON.stringify({ rounds: [{ name: MARK }] }),
});
const [allowed, app, trap, outside] = ['allowed', 'allowed/app', 'allowed/trap', 'allowed-not'].map(
  (name) => path.join(top, name),
);
symlinkSync(outside, path.join(app, 'link'), 'junction');
for (const name of ['src', 'scenarios']) symlinkSync(outside, path.join(trap, name), 'junction');

const WAYS_OUT = { '..': '../../allowed-not', 'an absolute path': outside, 'a link': 'link' };
const TAKES_ENTRY = {
  check_determinism: {},
  check_contract_api: {},
  fix_contract: {},
  check_deployment: {},
  simulate_cluster: {},
  fuzz_contract: { runs: 1 },
};
const TAKES_DIR = {
  ...TAKES_ENTRY,
  upgrade_project: {},
  generate_contract: { template: 'blank' },
  generate_settlement: { template: 'escrow', limit_drops: 1 },
};

// These start a worker, which is slow, and no transport has a part in what a worker may read.
const IN_A_WORKER = ['check_determinism', 'check_contract_api', 'fix_contract', 'check_deployment'];
const inThisProcess = async () =>
  (await connect({ plugins: ['simulator'], allowedDirs: [allowed] })).client;

describe.each(Object.entries({ ...CLIENTS, memory: inThisProcess }))('on %s', (transport, open) => {
  let client;
  beforeAll(async () => {
    client = await open(['--plugin', 'simulator', '--allow-dir', allowed]);
  });
  afterAll(() => client.close());

  async function expectRefused(name, args, code = /^[A-Z_]+: /) {
    if (transport !== 'memory' && IN_A_WORKER.includes(name)) return;
    const { isError, content } = await client.callTool({ name, arguments: args });
    expect({ name, args, isError, text: content[0].text }).toEqual({
      ...{ name, args, isError: true },
      text: expect.stringMatching(code),
    });
    expect(content[0].text).not.toMatch(new RegExp(`${MARK}|INTERNAL_ERROR`));
    expect(readdirSync(outside).sort()).toEqual(['index.js', 'scenario.json']);
  }

  test.each(Object.entries(WAYS_OUT))(
    'no argument leads out by %s',
    async (_, way) => {
      const dir = path.isAbsolute(way) ? way : `${app}/${way}`;
      for (const [name, args] of Object.entries(TAKES_DIR))
        await expectRefused(name, { ...args, dir }, /^FOLDER_NOT_ALLOWED/);
      await expectRefused(
        'generate_contract',
        { template: 'blank', dir: `${dir}/new` },
        /^FOLDER_NOT/,
      );
      for (const [name, args] of Object.entries(TAKES_ENTRY))
        await expectRefused(name, { ...args, dir: app, entry: `${way}/index.js` });
      await expectRefused('check_deployment', { dir: app, state_dir: way });
      const scenario = `${way}/scenario.json`;
      await expectRefused('simulate_cluster', { dir: app, scenario }, /^FOLDER_NOT_ALLOWED/);
      await expectRefused(
        'simulate_cluster',
        { files: { 'index.js': CONTRACT }, scenario: `${dir}/scenario.json` },
        /^FOLDER_NOT_ALLOWED/,
      );
    },
    120_000,
  );

  test('nothing is written through a link in the folder', async () => {
    await expectRefused(
      'generate_contract',
      { template: 'blank', dir: trap },
      /^FOLDER_NOT_ALLOWED/,
    );
    expect(readdirSync(trap).sort()).toEqual(['index.js', 'scenarios', 'src']);
  });
});

test('a find that cannot be saved is still reported', async () => {
  const mcp = await connect({ plugins: ['simulator'], allowedDirs: [allowed] });
  const { verdict, summary, written } = await mcp.call('fuzz_contract', { dir: trap, runs: 1 });
  await mcp.close();
  expect([verdict, written]).toEqual(['diverged', undefined]);
  expect(summary).toContain('It was not saved');
  expect(readdirSync(outside).sort()).toEqual(['index.js', 'scenario.json']);
}, 120_000);

describe('what a server says of itself', () => {
  async function describeServer(options) {
    const { client, close } = await connect(options);
    const { tools } = await client.listTools();
    const instructions = client.getInstructions();
    await close();
    const acting = tools.filter(({ annotations }) => !annotations.readOnlyHint);
    return { tools, instructions, acting: acting.map(({ name }) => name) };
  }

  test('its tools are read-only, unless they have a folder or can run code', async () => {
    expect((await describeServer({})).acting).toEqual([]);
    expect((await describeServer({ allowedDirs: [allowed] })).acting).toEqual(
      expect.arrayContaining(['generate_contract', 'fix_contract', 'generate_settlement']),
    );
    expect((await describeServer({ plugins: ['simulator'] })).acting).toEqual(
      expect.arrayContaining(['fix_contract', 'simulate_cluster', 'fuzz_contract']),
    );
  });

  test.each([
    {},
    { without: ['determinism', 'hosts'] },
    { plugins: ['simulator'], allowedDirs: [allowed] },
  ])('its instructions name loaded tools only, and fit what clients take', async (options) => {
    const { tools, instructions } = await describeServer(options);
    const named = instructions.replace(allowed, '').match(/\b[a-z]+(_[a-z]+)+\b/g);
    expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(named));
    expect(instructions).toContain(options.allowedDirs?.[0] ?? 'may touch no folder');
    expect(instructions.length).toBeLessThan(2048);
  });
});
