import { describe, expect, test } from '@jest/globals';
import { bundleOf, deploy, POLICY, release, TENFOLD } from '../test-support/releases.js';

const ADD = { cmd: 'add' };
const migrating = (body) => ({
  version: 2,
  parts: `migrations: { 1(state, { store }) { state.count = -1; store.collection('x').set('k', 1); ${body} } },`,
});
const keyed = (change) => ({ config: { liveUpgrade: { ...POLICY, ...change } } });
const PLAIN = `new (require('hotpocket-nodejs-contract').Contract)().init(async () => {});`;
const ASSETS = { 'words.txt': 'new', 'more/deep/words.txt': 'new' };

const FAULTS = [
  ['syntax-error', 'is no JavaScript', { first: 'const = ;' }],
  ['throws', 'throws as it loads', { first: 'throw new Error(String(Math.random()));' }],
  ['throws', 'throws what has no text', { first: 'throw Object.create(null);' }],
  ['throws', 'rejects as it loads', { first: 'Promise.reject(new Error("late"));' }],
  ['throws', 'needs a package', { first: 'require("left-out");' }],
  ['exits', 'exits', { first: 'process.exit(0);' }],
  ['exits', 'hides that it exits', { first: 'try { process.kill(process.pid); } catch {}' }],
  ['exits', 'exits as it migrates', migrating('process.exit(1);')],
  ['not-a-release', 'would exit later', { first: 'setTimeout(() => process.exit(), 0);' }],
  ['not-a-release', 'is another kind of contract', bundleOf({ 'index.js': PLAIN })],
  ['not-a-release', 'starts by itself', { first: 'fs.readFile(0, () => {});' }],
  ['writes-files', 'writes as it loads', { first: 'fs.writeFileSync("state.json", "{}");' }],
  ['writes-files', 'removes as it migrates', migrating('fs.rmSync("state.json");')],
  ['migration-failed', 'throws as it migrates', migrating('throw new Error(__dirname);')],
  ['migration-failed', 'has no migration', { version: 2 }],
  ['migration-failed', 'refuses the state', { parts: 'checkState() { throw 1; },' }],
  ['step-failed', 'cannot run a ledger', { parts: 'afterInputs() { throw 1; },' }],
  ['bad-contract', 'has an async command', { commands: 'x: { async run() {} },' }],
  ['bad-config', 'wants more keys than it has', keyed({ threshold: 4 })],
  ['bad-config', 'has no wait', keyed({ delayLedgers: 0 })],
  ['not-upgradable', 'names no keys', { config: {} }],
  ['bad-bundle', 'has a file where a folder is', release({}, { 'words.txt/x': '' })],
];

describe.each([
  ['warm', FAULTS],
  ['process', FAULTS.filter(([, what]) => /rejects|^exits$|removes/.test(what))],
])('on the %s executor, the old code goes on as if nothing had happened', (executor, faults) => {
  const deployed = deploy({}, { executor, stateFiles: { 'words.txt': 'old' } });

  test.each(faults)('%s: a bundle that %s', async (code, _what, fault) => {
    const dapp = await deployed;
    await dapp.approved(Buffer.isBuffer(fault) ? fault : release(fault, ASSETS));
    const { count, version } = await dapp.send('user', ADD);
    const saved = ['state.json', 'store/index.json', ...Object.keys(ASSETS)].map((name) =>
      dapp.cluster.readState(name)?.toString(),
    );
    expect(version).toBe(1);
    expect(saved).toEqual([JSON.stringify({ version, count }), undefined, 'old', undefined]);
    const { running, proposals, ended, detail } = await dapp.status();
    expect({ running, proposals, detail }).toEqual({ running: null, proposals: [] });
    expect(ended[0]).toMatchObject({ outcome: 'failed', code, error: expect.any(String) });
  });
});

test('an upgrade key can read what a node saw', async () => {
  const dapp = await deploy();
  await dapp.upgrade(release(migrating('throw new Error("no row 7");')));
  expect((await dapp.status('a')).detail).toMatch(/^Proposal 1: Error: no row 7/);
});

test('assets and chunks are found as in a deployment, and data is never replaced', async () => {
  const commands = `save: { run: () => fs.writeFileSync('seed.txt', 'data') },`;
  const stateFiles = { 'words.txt': 'old', 'seed.txt': 'seed' };
  const dapp = await deploy({ commands }, { stateFiles });
  await dapp.send('user', { cmd: 'save' });
  const reads = `[String(fs.readFileSync('words.txt')), String(fs.readFileSync(__dirname + '/more/deep/words.txt')),
    String(fs.readFileSync('seed.txt')), require('./lib/chunk')]`;
  const files = {
    ...ASSETS,
    'seed.txt': 'new seed',
    'lib/chunk.js': 'module.exports = require("../data.json").name',
    'data.json': '{"name": "chunk"}',
    'start.js': 'throw 1',
  };
  const parts = `migrations: { 1(state) { state.seen = ${reads}; } },`;
  await dapp.upgrade(release({ version: 2, parts }, files));
  expect((await dapp.read('user', { cmd: 'get' })).seen).toEqual(['new', 'new', 'data', 'chunk']);
  await dapp.upgrade(release({ version: 2 }, { 'words.txt': 'third' }));
  expect(String(dapp.cluster.readState('words.txt'))).toBe('third');
});

test.each([
  ['halts', { parts: 'checkState(state) { if (fs.existsSync("stuck")) throw 1; },' }],
  ['no longer loads', { first: 'if (fs.existsSync("stuck")) throw 1;' }],
  ['ends the process', { first: 'if (fs.existsSync("stuck")) process.exit(0);' }],
])('a release that later %s can be replaced', async (_what, fault) => {
  const dapp = await deploy();
  await dapp.send('user', ADD);
  const commands = `stick: { run: () => fs.writeFileSync('stuck', '') },`;
  await dapp.upgrade(release({ ...fault, commands }));
  await dapp.send('user', { cmd: 'stick' });
  expect((await dapp.send('user', ADD))?.ok).not.toBe(true);
  await dapp.upgrade(release({ version: 2, parts: TENFOLD }));
  expect(await dapp.send('user', ADD)).toMatchObject({ version: 2, count: 11 });
});
