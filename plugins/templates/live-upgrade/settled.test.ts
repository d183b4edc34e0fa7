import { afterAll, expect, test } from '@jest/globals';
import { buildSync } from 'esbuild';
import { simulate, startDev, userKey } from '../../../simulator.js';
import { connect } from '../../../test/mcp.js';
import { BOB, CLUSTER } from '../../settlement/test-support/accounts.js';
import { generateProject } from '../../settlement/test-support/project.js';
import { writeInstalled } from '../test-support/projects.js';
import { bundleOf, DELAY, keyHolders, POLICY } from '../test-support/releases.js';

const mcp = await connect();
const servers = ['https://xahau.example'];
const { files } = await generateProject(mcp, 'escrow', { servers }).finally(() => mcp.close());
files['src/config.json'] = JSON.stringify({ admin: userKey('admin'), liveUpgrade: POLICY });
const next = {
  ...files,
  'src/contract.js': files['src/contract.js']
    .replace('version: 2', 'version: 3')
    .replace('migrations: {', '$& 2() {},'),
};
const [{ text: script }] = buildSync({
  absWorkingDir: writeInstalled(next),
  entryPoints: ['src/index.js'],
  ...{ bundle: true, platform: 'node', write: false },
}).outputFiles;

const dev = await startDev({ files, isManual: true });
afterAll(() => dev.close());
const dapp = keyHolders({
  read: (user, data) => dev.read(user, data),
  async round(pairs, { skip = 0 } = {}) {
    const replies = [];
    for (const [user, data] of pairs) replies.push((await dev.send(user, data)).outputs[0].data);
    if (pairs.length === 0) await dev.skip(skip + 1);
    return replies;
  },
});
const payments = () => dev.readService('xahau').payments;
const withdraw = { cmd: 'withdraw', destination: BOB, drops: '2000000' };

test('a pause lengthens the wait, and a payout across the switch is paid once', async () => {
  await dev.service('xahau', { deposit: [{ user: 'ann', drops: 9_000_000 }] });
  await dev.step(12);
  const subject = await dapp.upload(bundleOf({ 'index.js': script }));
  await dapp.vote('a', 'approve', subject);
  const { switchLedger } = await dapp.vote('b', 'approve', subject);
  await dapp.send('admin', { cmd: 'pause' });
  await dev.step(DELAY);
  await dapp.send('admin', { cmd: 'resume' });
  expect((await dapp.status()).proposals[0].switchLedger).toBe(switchLedger + DELAY + 1);

  await dev.step(DELAY - 4);
  expect(await dapp.send('ann', withdraw)).toMatchObject({ ok: true });
  await dev.step(2);
  expect([(await dapp.status()).running?.number, payments()]).toEqual([1, []]);
  expect(await dev.step(16)).toMatchObject({ status: 'agreed' });
  expect(payments()).toMatchObject([{ to: BOB, result: 'tesSUCCESS' }]);
  expect(await dapp.read('ann', { cmd: 'balance' })).toMatchObject({ balance: '7000000' });
});

test("a rehearsal settles on dev's Xahau, and without it judges no rule that needs one", async () => {
  const state = await dev.exportState();
  const rounds = [{ inputs: [{ user: 'ann', data: withdraw }] }, { idle: 10 }];
  const rehearse = (more) => simulate({ files: next, state, rounds, executor: 'warm', ...more });
  const expectServices = { xahau: { payments: [{ to: BOB }, { to: BOB }] } };
  const setup = { services: { xahau: {} }, rounds: [...rounds, { expectServices }] };
  expect(await rehearse(setup)).toMatchObject({ verdict: 'agreed', rehearsal: { unjudged: [] } });

  const blind = await rehearse({ state: { ...state, dev: undefined } });
  expect(blind.verdict).toBe('agreed');
  expect(blind.rehearsal.unjudged).toContain('theAccountCoversAllThatIsOwed');

  const config = files['xahau/config.json'].replace(CLUSTER, BOB);
  expect(await rehearse({ files: { ...next, 'xahau/config.json': config } })).toMatchObject({
    verdict: 'failed',
    summary: expect.stringContaining(`The books are those of ${CLUSTER}`),
  });
});
