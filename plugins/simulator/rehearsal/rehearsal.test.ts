import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, describe, expect, test } from '@jest/globals';
import { Workspace } from '../../../core/index.js';
import { runCli, tempFolder } from '../../../test/cli.js';
import { connect } from '../../../test/mcp.js';
import { runLine } from '../dev/console.js';
import { simulate, userKey } from '../index.js';
import { counter, devOn } from '../test-support/dev.js';

const mcp = await connect();
afterAll(() => mcp.close());
const rehearse = (files, state, more) =>
  simulate({ files, state, executor: 'warm', nodes: 2, ...more });
/** As a real cluster gives it. */
const withoutPast = (state) => ({ ...state, dev: undefined });

describe('an escrow', () => {
  let files;
  let state;
  const keys = { liveUpgrade: { keys: [userKey('a')], threshold: 1, delayLedgers: 5 } };
  const migrating = (body) => ({
    ...files,
    'src/contract.js': files['src/contract.js']
      .replace('version: 2', 'version: 3')
      .replace('migrations: {', `$&\n2(state, { store }) { ${body} }, // here`),
  });

  test('is exported from dev with what it wrote, and no code', async () => {
    ({ files } = await mcp.call('generate_contract', { template: 'escrow' }));
    files['src/config.json'] = JSON.stringify({ admin: userKey('admin'), ...keys });
    const dev = await devOn(files, { isManual: true, nodes: 2 });
    const deposit = { txHash: 'B'.repeat(64), drops: '900', user: userKey('ann') };
    await dev.send('admin', { cmd: 'attest-deposit', ...deposit });
    await dev.skip(500);
    const file = path.join(tempFolder(), 'live.state');
    expect(await runLine(`export ${file}`, dev, new Workspace())).toContain('--state');
    state = withoutPast(JSON.parse(readFileSync(file, 'utf8')));
    expect(state).toMatchObject({ ledger: 501, isUpgradable: true });
    const names = Object.keys(state.files).filter((name) => !name.startsWith('store/'));
    expect(names.sort()).toEqual(['ledger.json', 'state.json']);
  });

  test('goes on from the exported ledger, with its balances', async () => {
    const balance = { user: 'ann', data: { cmd: 'balance' } };
    const rounds = [{ inputs: [balance], expect: [{ user: 'ann', data: { balance: '900' } }] }];
    const report = await rehearse(migrating('state.motto = 1;'), state, { rounds });
    expect(report).toMatchObject({ verdict: 'agreed', problems: [] });
    expect(report.rehearsal).toMatchObject({ ledger: 501, migration: 'passed' });
    expect(report.rounds.map(({ ledger }) => ledger)).toEqual([502, 503]);
  });

  test("its scenario's inputs run, without what they expect of an empty state", async () => {
    const report = await rehearse(migrating(''), state);
    expect(report).toMatchObject({ verdict: 'agreed', scenarioFile: 'scenario.json' });
    expect(report.rounds.length).toBeGreaterThan(3);
  });

  const ANN = JSON.stringify(userKey('ann'));
  const balances = "const all = store.collection('balances');";
  test.each([
    ['throws', 'failed', /migration-failed.*Error: no row/, 'throw new Error("no row");'],
    ['reads the clock', 'diverged', /clock at src\/contract/, 'state.at = Date.now();'],
    ['loses money', 'violated', /had 900 drops/, `${balances} all.delete(${ANN});`],
    [
      'moves money',
      'violated',
      /aMigrationTakesNobodysMoney/,
      `${balances} all.delete(${ANN}); all.set('pool', '900');`,
    ],
    ['writes a file', 'failed', /writes-files/, "require('fs').writeFileSync('x', '');"],
  ])('a migration that %s is %s', async (_what, verdict, summary, body) => {
    const report = await rehearse(migrating(body), state, { rounds: [{ idle: 1 }] });
    expect(report).toMatchObject({ verdict, summary: expect.stringMatching(summary) });
    expect(report.rehearsal.migration).toBe(verdict === 'violated' ? 'passed' : 'failed');
  });

  test.each([
    ['has no migration', 'src/contract.js', 'version: 2', 'version: 3', /has version 2/],
    ['drops the keys', 'src/config.json', /,"liveUpgrade.*\}\}/, '}', /not-upgradable/],
    ['cannot be loaded as a release', 'src/index.js', '!handOver(app)', 'app', /not-a-release/],
  ])('code that %s fails, as its switch would', async (_what, file, from, to, summary) => {
    const report = await rehearse({ ...files, [file]: files[file].replace(from, to) }, state);
    expect(report).toMatchObject({ verdict: 'failed', summary: expect.stringMatching(summary) });
    expect(report.rounds).toHaveLength(1);
  });
});

test.each([
  ['passed', 'ALTER TABLE notes ADD COLUMN likes INTEGER'],
  ['failed', 'ALTER TABLE absent ADD COLUMN likes INTEGER'],
])('a new step of SQL has %s', async (migration, sql) => {
  const { files } = await mcp.call('generate_contract', { template: 'sqlite' });
  const dev = await devOn(files, { isManual: true, nodes: 1 });
  await dev.send('ann', { cmd: 'add', text: 'kept' });
  const contract = files['src/contract.js'].replace('(owner, id);`,', `$& '${sql}',`);
  const rounds = [{ inputs: [{ user: 'ann', data: { cmd: 'get', id: 1 } }] }];
  const state = await dev.exportState();
  const report = await rehearse({ ...files, 'src/contract.js': contract }, state, { rounds });
  expect(report.rehearsal.migration).toBe(migration);
  expect(JSON.stringify(report)).toContain(migration === 'passed' ? 'kept' : 'no such table');
});

describe('a contract that is not on the runtime', () => {
  const SUM = `export function theTotalIsAllThatWasSent({ read, history }) {
    const sent = history.flatMap(({ inputs }) => inputs).map(({ data }) => Number(data) || 0);
    return Number(read('total') ?? 0) === sent.reduce((a, b) => a + b, 0);
  }`;
  const BLIND = `export const isBlind = ({ history }) => history[0].ledger > 1 || false;`;
  const STEP = `export function theTotalRisesByWhatWasSent({ read, readBefore, history }) {
    const sent = history[history.length - 1].inputs.reduce((sum, { data }) => sum + Number(data), 0);
    return Number(read('total')) === Number(readBefore('total')) + sent;
  }`;
  const exported = devOn({ 'index.js': counter() }, { isManual: true }).then(async (dev) => {
    await dev.send('ann', '40');
    await dev.step();
    return dev.exportState();
  });
  const rounds = [{ inputs: [{ user: 'ann', data: '2' }] }];
  const RESETS = 'total = Number(text);';

  test.each([
    ['agreed', 'a sum, with the history of dev', SUM, '', true, []],
    ['violated', 'a sum, with the history of dev', SUM, RESETS, true, []],
    ['inconclusive', 'a sum, with no history', SUM, '', false, ['theTotalIsAllThatWasSent']],
    ['agreed', 'a rule that stands aside', BLIND, '', false, ['isBlind']],
    ['agreed', 'a rule of one ledger', STEP, '', false, []],
    ['violated', 'a rule of one ledger', STEP, RESETS, false, []],
    ['failed', 'a late throw', STEP, 'if (total > 40) throw new Error("x");', false, []],
  ])('is %s under %s', async (verdict, _what, rules, extra, hasPast, unjudged) => {
    const state = hasPast ? await exported : withoutPast(await exported);
    const files = { 'index.js': counter(extra), 'invariants.js': rules };
    const report = await rehearse(files, state, { rounds });
    const migration = verdict === 'failed' ? 'failed' : 'unchecked';
    expect(report).toMatchObject({ verdict, rehearsal: { migration, unjudged } });
    for (const name of unjudged) expect(report.summary).toContain(`no earlier history: ${name}`);
  });

  test('the command takes a file as people save it, and refuses one that was changed', async () => {
    const state = await exported;
    const changed = { ...state, files: { total: Buffer.from('41').toString('base64') } };
    const cwd = tempFolder({
      'index.js': counter(),
      'scenario.json': JSON.stringify({ rounds }),
      'good.json': `\uFEFF${JSON.stringify(state, null, 2).replaceAll('\n', '\r\n')}`,
      'changed.json': JSON.stringify(changed),
    });
    const run = (file) => runCli(['simulate', '.', '--state', file, '--verbose'], { cwd });
    const { code, stdout } = await run('good.json');
    expect([code, stdout]).toEqual([0, expect.stringMatching(/"total":42[^]*no invariants.js/)]);
    for (const [file, why] of [
      ['changed.json', 'do not have its hash'],
      ['scenario.json', 'no exported state'],
    ])
      expect(await run(file)).toMatchObject({ code: 2, stderr: expect.stringContaining(why) });
  });
});
