import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { run, tempFolder } from '../../../test/cli.js';
import { simulate, startDev, userKey } from '../../simulator/index.js';
import { escrow } from '../builtin/escrow.js';
import { projectFiles } from '../project-files.js';
import { writeInstalled } from '../test-support/projects.js';

const NCC = createRequire(import.meta.url).resolve('@vercel/ncc/dist/ncc/cli.js');
const PAYEE = 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh';
const DELAY = 1000;

const files = await projectFiles(escrow, { name: 'deals', admin: userKey('admin') });
const cwd = writeInstalled(files);
const client = (key, ...args) =>
  run(process.execPath, ['client/client.js', ...args, '--key', `${key}.key`], { cwd });
const keyOf = async (name) => (await client(name, 'key')).stdout.trim();
const keys = await Promise.all(['a', 'b', 'c'].map(keyOf));
const liveUpgrade = { keys, threshold: 2, delayLedgers: DELAY };
const config = JSON.stringify({ ...JSON.parse(files['src/config.json']), liveUpgrade });
const first = { ...files, 'src/config.json': config };

const contract = files['src/contract.js']
  .replace('version: 2', 'version: 3')
  .replace('migrations: {', '$& 2(state) { state.motto = "new"; },')
  .replace(
    'commands: {',
    '$& motto: { readOnly: true, run: ({ state }) => ({ is: state.motto }) },',
  );
writeFileSync(path.join(cwd, 'src/config.json'), config);
writeFileSync(path.join(cwd, 'src/contract.js'), contract);

async function built(folder) {
  await run(process.execPath, [NCC, 'build', 'src/index.js', '-o', 'dist'], { cwd: folder });
  return readFileSync(path.join(folder, 'dist/index.js'), 'utf8');
}
const second = await built(cwd);
writeFileSync(path.join(cwd, 'dist/import.json'), '"It is no part of a bundle."');

describe.each([
  ['its source', async () => ({ files: first })],
  [
    'its ncc bundle, on processes',
    async () => {
      const dir = writeInstalled(first);
      await built(dir);
      return { dir, entry: 'dist/index.js', executor: 'process' };
    },
  ],
])('an escrow that dev runs from %s', (source, optionsOf) => {
  let dev;
  let books;
  const upgrade = async (key, ...args) => {
    const { code, stdout, stderr } = await client(key, 'upgrade', ...args, '--url', dev.urls[0]);
    return { exitCode: code, ...(stdout ? JSON.parse(stdout) : { stderr }) };
  };
  const send = async (user, data) => (await dev.send(user, data)).outputs[0].data;
  const motto = async () => (await dev.read('ann', { cmd: 'motto' })).is;
  const booksNow = async () => {
    const asked = [{ cmd: 'books' }, { cmd: 'balance' }, { cmd: 'list' }, { cmd: 'payouts' }];
    return Promise.all(asked.map((data) => dev.read('ann', data)));
  };
  const expectOldCode = async () => {
    expect(await send('ann', { cmd: 'motto' })).toMatchObject({ code: 'unknown-command' });
    expect(await booksNow()).toEqual(books);
  };

  beforeAll(async () => {
    // Ledgers close only when a client waits, or the test asks.
    const config = { consensus: { roundtime: 3_600_000 } };
    dev = await startDev({ ...(await optionsOf()), config });
    const deposit = { txHash: 'A'.repeat(64), drops: '9000000', user: userKey('ann') };
    await send('admin', { cmd: 'attest-deposit', ...deposit });
    const terms = { beneficiary: PAYEE, amount: '3000000', releaseLedger: 100_000 };
    await send('ann', { cmd: 'create', ...terms });
    await send('ann', { cmd: 'withdraw', destination: PAYEE, drops: '1000000' });
    books = await booksNow();
    expect(books).toMatchObject([{ held: '8000000' }, {}, { escrows: [{ id: 1 }] }, {}]);
  });
  afterAll(() => dev.close());

  if (source === 'its source') {
    test("a page's module uploads and cancels, on the real hotpocket-js-client", async () => {
      const library = pathToFileURL(createRequire(import.meta.url).resolve('hotpocket-js-client'));
      const page = `
        import fs from 'node:fs';
        import HotPocket from ${JSON.stringify(library)};
        import { connect } from './src/runtime/client.mjs';
        import { upgrades } from './src/runtime/release/client.mjs';
        import { packFolder } from './src/runtime/release/folder.js';
        HotPocket.setLogLevel(1);
        const keys = await HotPocket.generateKeys(fs.readFileSync('c.key', 'utf8').trim());
        const api = upgrades(await connect(HotPocket, { urls: [process.argv[1]], keys }));
        const { hash, size } = await api.propose(packFolder('dist'));
        console.log((await api.fetch(hash)).length === size, (await api.cancel(hash)).outcome);
        process.exit();`;
      const args = ['--input-type=module', '-e', page, dev.urls[0]];
      expect(await run(process.execPath, args, { cwd })).toMatchObject({
        stdout: 'true cancelled\n',
      });
    });

    test('a bundle that throws at start is not uploaded; if it is, the old code serves', async () => {
      // It passes the client's own trial, which has no books.
      const throwing = `if (require('fs').existsSync('store')) throw new Error('no');\n${second}`;
      const bundle = (text) => ['--bundle', tempFolder({ 'index.js': text })];
      expect(await upgrade('a', 'propose', ...bundle(`throw 1;${second}`))).toEqual({
        exitCode: 2,
        stderr: expect.stringContaining('This bundle would fail (throws)'),
      });
      const { hash } = await upgrade('a', 'propose', ...bundle(throwing));
      for (const key of ['a', 'b']) await upgrade(key, 'approve', hash);
      await dev.skip(DELAY);
      await expectOldCode();
      expect(await upgrade('a', 'status')).toMatchObject({
        ended: expect.arrayContaining([expect.objectContaining({ hash, code: 'throws' })]),
        detail: expect.stringContaining('Error: no'),
      });
    });
  }

  test('its state is exported for an upgrade key alone, and the new code migrates it', async () => {
    const state = path.join(tempFolder(), 'live.state');
    expect(await upgrade('user', 'export', state)).toMatchObject({ code: 'forbidden' });
    const { ledger } = await upgrade('c', 'export', state, '--url', dev.urls[1]);
    const expected = [
      { user: 'ann', data: { is: 'new' } },
      { user: 'ann', data: books[1] },
    ];
    const inputs = ['motto', 'balance'].map((cmd) => ({ user: 'ann', data: { cmd } }));
    const rounds = [{ inputs, expect: expected }];
    expect(await simulate({ dir: cwd, state, rounds, executor: 'warm' })).toMatchObject({
      verdict: 'agreed',
      rehearsal: { ledger, migration: 'passed' },
    });
    expect(dev.readState('release-export')).toBeUndefined();
  });

  test('it is upgraded by its own client, not before its time, and nothing is lost', async () => {
    const { hash } = await upgrade('a', 'propose', '--bundle', 'dist');
    expect(await upgrade('a', 'approve', hash.toUpperCase())).toMatchObject({ approvals: 1 });
    expect(await upgrade('b', 'approve', '0'.repeat(64))).toMatchObject({
      exitCode: 1,
      code: 'wrong-hash',
    });
    expect(await upgrade('user', 'approve', hash)).toMatchObject({ code: 'forbidden' });
    await dev.skip(2 * DELAY);
    await expectOldCode();

    const { switchLedger } = await upgrade('b', 'approve', hash);
    const others = dev.urls.slice(1).flatMap((url) => ['--url', url]);
    expect(await upgrade('user', 'verify', '--bundle', 'dist', ...others)).toMatchObject({
      exitCode: 0,
      proposals: [{ hash, switchLedger, isThisSource: true }],
    });
    const folder = path.join(tempFolder(), 'fetched');
    await upgrade('user', 'fetch', hash, folder);
    expect(readFileSync(path.join(folder, 'index.js'), 'utf8')).toBe(second);
    await dev.pause();
    await dev.skip(switchLedger - dev.view().ledger - 2);
    await expectOldCode();
    expect(await motto()).toBeUndefined();

    expect(await dev.step()).toMatchObject({ ledger: switchLedger, status: 'agreed' });
    expect(await motto()).toBe('new');
    expect(await booksNow()).toEqual(books);
    expect(await send('ann', { cmd: 'release', id: 1 })).toMatchObject({ amount: '3000000' });
    expect(await upgrade('user', 'status')).toMatchObject({ running: { hash }, proposals: [] });
  });
});
