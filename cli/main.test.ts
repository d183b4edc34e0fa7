import path from 'node:path';
import { expect, test } from '@jest/globals';
import { VERSION } from '../core/index.js';
import { BIN, run, runCli, tempFolder } from '../test/cli.js';
import { describeNeeding, findProgram } from '../test/needs.js';
import { PROBE } from '../test/serve.js';

const call = (args, options) => runCli(['call', '--plugin', PROBE, ...args], options);

test.each(['-v', '--version'])('%s prints the bare version', async (flag) => {
  expect(await runCli([flag])).toEqual({ code: 0, stdout: `${VERSION}\n`, stderr: '' });
});

test('every command has help of its own', async () => {
  const { code, stdout } = await runCli(['-h']);
  const commands = stdout.split('Commands:')[1].match(/(?<=^ {2})\w[\w-]*/gm);
  expect([code, commands]).toEqual([0, expect.arrayContaining(['serve', 'call'])]);
  for (const command of commands) {
    expect((await runCli([command, '--help'])).stdout).toContain(`Usage: evernode-mcp ${command}`);
  }
});

test.each([
  [['sevre'], /No command is named "sevre".\nThe commands are: .*serve/],
  [['--plugins', 'evm'], /unknown option '--plugins'\n\(Did you mean --plugin\?\)/],
  [['serve', '--port', '99999'], /port: Too big/],
  [['call', 'nope'], /No tool is named "nope"/],
  [['call', 'nope', '{n: 1}'], /not valid JSON.*column 2/],
  [['call', 'nope', '@missing.json'], /missing.json does not exist/],
])('%j exits 2 and says why', async (args, words) => {
  expect(await runCli(args)).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(words) });
});

test('call takes arguments inline, from a file or from stdin', async () => {
  const json = '{"value": "Zoë"}';
  const file = path.join(
    tempFolder({ 'a.json': Buffer.from(`\uFEFF${json}\r\n`, 'utf16le') }),
    'a.json',
  );
  for (const given of [json, `@${file}`, '-']) {
    const { code, stdout } = await call(['echo', given], { input: json });
    expect([code, JSON.parse(stdout)]).toEqual([0, { value: 'Zoë' }]);
  }
});

test("call <tool> --help lists the tool's arguments, and does not call it", async () => {
  const { code, stdout } = await runCli(['call', 'generate_deploy_commands', '--help']);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^ {2}mode +local\|single\|.*, required$/m);
  expect(stdout).toMatch(/^ {2}moments +integer, default 24\. Hours to lease$/m);
});

test('settings that no plugin reads are pointed out', async () => {
  const cwd = tempFolder({ 'c.json': '{"settings": {"host": {}, "hosts": {}, "evm": {}}}' });
  const { code, stderr } = await runCli(['call', '--config', 'c.json'], { cwd });
  expect([code, JSON.parse(stderr)]).toMatchObject([0, { level: 'warn', settings: ['host'] }]);
});

test('call prints a large result whole, and exits 1 when the tool fails', async () => {
  expect(JSON.parse((await call(['bulk', '{"bytes": 3000000}'])).stdout).text).toHaveLength(
    3_000_000,
  );
  expect(await call(['light', '{"act": "refuse"}'])).toEqual({
    code: 1,
    stdout: '',
    stderr: 'REFUSED: No.\nAsk nicely.\n',
  });
});

test('--smoke passes, and fails when a self-test does', async () => {
  // As on Node before 20.19, where require() loads no ES module.
  const flag = '--no-experimental-require-module';
  const env = { NODE_OPTIONS: process.allowedNodeEnvironmentFlags.has(flag) ? flag : '' };
  const passing = await runCli(['--smoke'], { env });
  expect([passing.code, passing.stdout]).toEqual([
    0,
    expect.stringMatching(/^(\d+)\/\1 passed\n$/m),
  ]);
  const cwd = tempFolder({
    'p.mjs': `export default { id: 'p', apiVersion: 1, selfTest: ({ check }) => check('sums', () => { throw new Error('2 + 2 = 5'); }) };`,
  });
  const failing = await runCli(['--smoke', '--plugin', './p.mjs'], { cwd });
  expect([failing.code, failing.stdout]).toEqual([
    1,
    expect.stringContaining('FAIL sums: 2 + 2 = 5'),
  ]);
});

const script = process.platform === 'linux' && findProgram('script');
describeNeeding("util-linux's script", script)('in a terminal', () => {
  test('the stdio server says what it is waiting for', async () => {
    const command = `"${process.execPath}" "${BIN}"`;
    const { stdout } = await run(script, ['-qec', command, '/dev/null'], { input: '\x04' });
    expect(stdout).toContain('waiting for an MCP client');
  });
});
