// An agent's whole path, by the real client over stdio, with no file in its context.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { buildSync } from 'esbuild';
import { packagePath } from '../core/index.js';
import { CLIENTS } from '../transports/test-support/clients.js';
import { tempFolder } from './cli.js';

const CHARACTER_BUDGET = 40_000;
const top = tempFolder();
let client;
let characters = 0;

beforeAll(async () => {
  client = await CLIENTS.stdio(['--plugin', 'simulator', '--allow-dir', top]);
  // Once it has the list, the client checks every result against the tool's output schema.
  await client.listTools();
});
afterAll(() => client.close());

async function call(name, args, options) {
  const request = { name, arguments: args };
  const result = await client.callTool(request, undefined, { timeout: 300_000, ...options });
  characters += JSON.stringify([request, result]).length;
  if (result.isError) throw new Error(result.content[0].text);
  return result.structuredContent;
}

test('from a template to the preflight of its build, within the budget', async () => {
  const dir = path.join(top, 'shop');
  const made = await call('generate_contract', { template: 'escrow', dir });
  expect([made.name, made.files]).toEqual(['shop', undefined]);
  expect(made.written.filter((file) => existsSync(path.join(dir, file)))).toContain('src/index.js');

  expect((await call('check_determinism', { dir })).next).toBe('Call check_contract_api.');
  expect((await call('check_contract_api', { dir })).next).toBe('Call simulate_cluster.');
  const updates = [];
  const onprogress = (update) => updates.push(update);
  const simulated = await call('simulate_cluster', { dir, executor: 'warm' }, { onprogress });
  expect(simulated).toMatchObject({ verdict: 'agreed', next: 'Call fuzz_contract.' });
  expect(simulated.omitted.rounds).toBeGreaterThan(0);
  expect(updates.length).toBeGreaterThan(1);
  expect((await call('fuzz_contract', { dir, runs: 300 })).verdict).toBe('agreed');

  const settled = await call('generate_settlement', {
    dir,
    template: 'escrow',
    limit_drops: 5_000_000,
    cluster_account: 'rHb9CJAWyB4rj91VRWn96DkukG4bwdtyTh',
  });
  expect([settled.files, settled.written]).toEqual([
    undefined,
    expect.arrayContaining(['package.json']),
  ]);

  buildSync({
    absWorkingDir: dir,
    entryPoints: ['src/index.js'],
    outfile: 'dist/index.js',
    bundle: true,
    platform: 'node',
    nodePaths: [packagePath('node_modules')],
  });
  const preflight = await call('check_deployment', { dir });
  expect(Object.keys(preflight).slice(0, 3)).toEqual(['ready', 'summary', 'next']);
  expect(preflight).toMatchObject({ ready: true, checked: { files: true, determinism: true } });
  expect(characters).toBeLessThan(CHARACTER_BUDGET);
}, 300_000);

const contractWith = (lines) => `const fs = require('fs');
const HotPocket = require('hotpocket-nodejs-contract');
new HotPocket.Contract().init(async (ctx) => {
  if (ctx.readonly) return;
  ${lines.join('\n  ')}
});`;

function project(name, lines) {
  const dir = path.join(top, name);
  mkdirSync(dir);
  writeFileSync(path.join(dir, 'index.js'), contractWith(lines));
  return dir;
}

test('a brief result has the worst findings and a count of the rest; a full one has all', async () => {
  const lines = Array.from(
    { length: 12 },
    (_, at) => `fs.writeFileSync('${at}', String(Math.random()));`,
  );
  const dir = project('many', lines);
  const brief = await call('check_determinism', { dir });
  const full = await call('check_determinism', { dir, detail: 'full' });
  const sent = await call('check_determinism', { files: { 'index.js': contractWith(lines) } });
  expect(full.findings).toHaveLength(12);
  expect(sent).toEqual(full);
  expect(Object.keys(brief).slice(0, 3)).toEqual(['summary', 'next', 'findings']);
  expect(brief).toMatchObject({ findings: full.findings.slice(0, 5), omitted: { findings: 7 } });
});

test("a fuzzer's find is saved once, and replays", async () => {
  const dir = project('forks', ["fs.writeFileSync('at', String(Date.now()));"]);
  expect((await call('fuzz_contract', { dir, runs: 5, save: false })).verdict).toBe('diverged');
  expect(readdirSync(dir)).toEqual(['index.js']);

  const { written, next, scenario } = await call('fuzz_contract', { dir, runs: 5 });
  expect(JSON.parse(readFileSync(path.join(dir, written[0]), 'utf8'))).toEqual(scenario);
  expect(next).toContain(written[0]);
  const replay = await call('simulate_cluster', { dir, scenario: written[0], executor: 'warm' });
  expect(replay).toMatchObject({ verdict: 'diverged', rounds: [{ status: 'diverged' }] });
}, 300_000);

test('a file that is in the way is kept, and nothing else is written', async () => {
  const dir = project('taken', []);
  writeFileSync(path.join(dir, 'README.md'), 'Mine.');
  await expect(call('generate_contract', { template: 'blank', dir })).rejects.toThrow(
    'FILE_EXISTS',
  );
  expect(readdirSync(dir).sort()).toEqual(['README.md', 'index.js']);
});
