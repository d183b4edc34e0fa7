import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, expect, test } from '@jest/globals';
import { run, tempFolder } from '../../test/cli.js';
import { connect } from '../../test/mcp.js';
import { startDev } from '../simulator/index.js';

const mcp = await connect();
const { files } = await mcp.call('generate_contract', { template: 'voting' });
const cwd = tempFolder(files);
const runClient = (...args) => run(process.execPath, ['client/client.js', ...args], { cwd });

const admin = (await runClient('key')).stdout.trim();
const stateFiles = { 'config.override.json': { admin } };
const config = { round_limits: { user_input_bytes: 2000 } };
const dev = await startDev({ dir: cwd, stateFiles, config });
const client = (...args) => runClient(...args, '--url', dev.urls[0]);

afterEach(() => dev.resume());
afterAll(() => Promise.all([dev.close(), mcp.close()]));

async function replyTo(...args) {
  const { code, stdout, stderr } = await client(...args);
  expect(stderr).toBe('');
  return { exitCode: code, ...JSON.parse(stdout) };
}

test('the key that it prints is the one that the contract sees, and is kept private', async () => {
  expect(await replyTo('send', 'whoami')).toMatchObject({ publicKey: admin, isAdmin: true });
  const keyFile = path.join(cwd, 'client', 'user.key');
  if (process.platform !== 'win32') expect(statSync(keyFile).mode & 0o777).toBe(0o600);

  writeFileSync(path.join(cwd, 'saved.key'), `\uFEFF${readFileSync(keyFile, 'utf8').trim()}\r\n`);
  expect((await runClient('key', '--key', 'saved.key')).stdout.trim()).toBe(admin);
});

test('it sends fields or JSON, reads, and exits 1 on a refusal', async () => {
  const title = '[draft] a=b';
  expect(await replyTo('send', 'propose', `title=${title}`)).toMatchObject({ proposalId: 1 });
  const vote = '{"cmd":"vote","id":1,"choice":"yes"}';
  expect(await replyTo('send', vote)).toMatchObject({ exitCode: 0, ok: true });
  expect(await replyTo('send', vote)).toMatchObject({ exitCode: 1, code: 'duplicate' });
  expect(await replyTo('read', 'tally', 'id=1')).toMatchObject({ exitCode: 0, yes: 1, title });
});

test.each([
  [
    'a rejected input',
    undefined,
    ['send', 'x', `a=${'a'.repeat(2000)}`, '--timeout', '4'],
    /did not take the input: round_inputs_overflow/,
  ],
  [
    'no reply',
    'pause',
    ['send', 'whoami', '--timeout', '4'],
    /again with seq=\d+ and seqTag=\w+: it runs at most once/,
  ],
  ['a field with no value', undefined, ['send', 'vote', 'yes'], /as field=value/],
  ['JSON that a shell has stripped', undefined, ['send', '{cmd:whoami}'], /not valid JSON/],
  ['too large an input', undefined, ['send', 'x', `a=${'a'.repeat(17_000)}`], /16384 bytes/],
  ['a file that is no key', undefined, ['key', '--key', 'package.json'], /must hold a private/],
])('it exits 2 on %s, and says why', async (_what, control, args, message) => {
  if (control) await dev[control]();
  expect(await client(...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});

test('it says so when no node is there', async () => {
  const [url] = dev.urls;
  await dev.down(1);
  const { code, stderr } = await runClient('send', 'whoami', '--url', url);
  await dev.up(1);
  expect([code, stderr]).toEqual([2, expect.stringContaining(`Could not connect to ${url}`)]);
});

test("the page's module works on the real hotpocket-js-client", async () => {
  const library = createRequire(import.meta.url).resolve('hotpocket-js-client');
  const page = `
    import HotPocket from ${JSON.stringify(pathToFileURL(library))};
    import { connect } from './src/runtime/client.mjs';
    HotPocket.setLogLevel(1);
    const keys = await HotPocket.generateKeys();
    const client = await connect(HotPocket, { urls: [process.argv[1]], keys });
    console.log(JSON.stringify(await client.send({ cmd: 'whoami' })));
    process.exit();`;
  const { stdout } = await run(process.execPath, ['--input-type=module', '-e', page, dev.urls[0]], {
    cwd,
  });
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, cmd: 'whoami', seq: expect.any(Number) });
});
