import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { BOB, CAROL, CLUSTER } from '../test-support/accounts.js';
import { runCli, tempFolder } from '../../../test/cli.js';
import { connect } from '../../../test/mcp.js';

const mcp = await connect();
const { files } = await mcp.call('generate_contract', { template: 'escrow' });
await mcp.close();

const read = (folder, name) => readFileSync(path.join(folder, name), 'utf8');
const add = (folder, ...flags) =>
  runCli([
    'add-settlement',
    'escrow',
    folder,
    '--account',
    CLUSTER,
    '--limit-drops',
    '9007199254740993',
    '--server',
    'http://127.0.0.1:1',
    ...flags,
  ]);

test('adds the code and its packages, and a second run gives the signer list', async () => {
  const folder = tempFolder({
    ...files,
    'package.json': `\uFEFF${files['package.json']}`,
    'src/hooks.js': files['src/hooks.js'].replaceAll('\n', '\r\n'),
  });
  expect(await add(folder)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('4C494D=0020000000000001'),
  });
  expect(read(folder, 'src/hooks.js')).toContain('createSettlement');
  expect(JSON.parse(read(folder, 'xahau/config.json')).account).toBe(CLUSTER);
  expect(Object.keys(JSON.parse(read(folder, 'package.json')).dependencies)).toEqual(
    expect.arrayContaining(['hotpocket-nodejs-contract', 'ripple-keypairs']),
  );

  const { stdout } = await add(folder, '--signer', BOB, '--signer', CAROL);
  expect(JSON.parse(/^\{.*/m.exec(stdout)[0]).SignerEntries).toEqual(
    [BOB, CAROL].map((Account) => ({ SignerEntry: { Account, SignerWeight: 1 } })),
  );
});

test("the project's scenario settles, with no install and no Xahau server", async () => {
  const folder = tempFolder(files);
  await add(folder);
  expect(read(folder, 'scenario.by-hand.json')).toBe(files['scenario.json']);
  expect(read(folder, 'scenario.json')).toContain('expectServices');
  expect(await runCli(['simulate', folder, '--executor', 'warm'])).toMatchObject({ code: 0 });
}, 300_000);

test('a second run keeps tuned settings, and changes the servers only when forced', async () => {
  const folder = tempFolder(files);
  await add(folder);
  const settings = () => JSON.parse(read(folder, 'xahau/config.json'));
  const tuned = { ...settings(), maxFeeDrops: 777 };
  writeFileSync(path.join(folder, 'xahau/config.json'), `\uFEFF${JSON.stringify(tuned)}`);
  expect([(await add(folder, '--signer', BOB)).code, settings()]).toEqual([0, tuned]);

  const another = ['--server', 'http://127.0.0.1:2'];
  expect([(await add(folder, ...another)).code, settings()]).toEqual([2, tuned]);
  await add(folder, ...another, '--force');
  expect(settings()).toEqual({ ...tuned, servers: [...tuned.servers, 'http://127.0.0.1:2/'] });
});

test("keeps the user's own hooks unless forced", async () => {
  const folder = tempFolder(files);
  writeFileSync(path.join(folder, 'src/hooks.js'), "module.exports = [require('./mine')];");
  expect(await add(folder)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/hooks.*--force/s),
  });
  expect(existsSync(path.join(folder, 'xahau'))).toBe(false);
  expect((await add(folder, '--force')).code).toBe(0);
});

test.each([
  ['not a project that holds money', { 'package.json': '{}' }, []],
  ['not valid JSON', { ...files, 'package.json': '{' }, []],
  ['not a package manifest', { ...files, 'package.json': '[]' }, []],
  ['needs an admin', files, ['--network', 'mainnet', '--server', 'https://a.example']],
  ['checksum', files, ['--dest', 'rTypo']],
])('writes nothing when it says "%s"', async (words, project, flags) => {
  const folder = tempFolder(project);
  expect(await add(folder, ...flags)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(words),
  });
  expect(existsSync(path.join(folder, 'xahau'))).toBe(false);
});
