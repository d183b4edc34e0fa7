import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { generateSeed } from 'ripple-keypairs';
import { tempFolder } from '../../../test/cli.js';
import { connect } from '../../../test/mcp.js';
import { casesIn } from '../evaluation/test-support/cases.js';

const CONTRACT = `new (require('hotpocket-nodejs-contract').Contract)().init(async (ctx) => {
  if (!ctx.readonly) require('fs').writeFileSync('a', JSON.stringify([Date.now(), Math.random()]));
});`;

const dir = tempFolder({ 'index.js': CONTRACT });
const SEED = generateSeed({ entropy: Uint8Array.from({ length: 16 }, (_, at) => at * 13) });
const mcp = await connect({ allowedDirs: [dir] });
const simulating = await connect({ plugins: ['simulator'] });
afterAll(() => Promise.all([mcp.close(), simulating.close()]));

test('with dir it writes the sure edits, and the suggestions only when asked', async () => {
  const saved = () => readFileSync(path.join(dir, 'index.js'), 'utf8');
  const dry = await mcp.call('fix_contract', { dir, dryRun: true });
  expect(saved()).toBe(CONTRACT);
  expect(await mcp.call('fix_contract', { dir })).toMatchObject({
    files: dry.files,
    fixed: [{ rule: 'wall-clock-time', line: 2 }],
    suggested: [{ rule: 'randomness' }],
    remaining: [{ rule: 'randomness' }],
    verified: 'checked',
    summary: expect.stringMatching(/was not run/),
  });
  expect(saved()).toBe(CONTRACT.replace('Date.now()', 'ctx.timestamp'));
  expect((await mcp.call('fix_contract', { dir, unsafe: true })).remaining).toEqual([]);
});

test("a secret in a file comes back whole, since the file is the caller's", async () => {
  const line = `const seed = '${SEED}';`;
  const { files } = await mcp.call('fix_contract', { files: { 'index.js': line + CONTRACT } });
  expect(files['index.js']).toContain(line);
});

test('with the simulator, the fork is replayed and the search is run again', async () => {
  const { files, entry } = casesIn('search/cases.jsonl').find(({ id }) => id === 'ads-sweep');
  expect(await simulating.call('fix_contract', { files, entry })).toMatchObject({
    verified: 'simulated',
    simulation: { before: 'diverged', replay: 'agreed', search: 'agreed' },
  });
});

test('a contract that still forks is not called simulated', async () => {
  expect(await simulating.call('fix_contract', { files: { 'index.js': CONTRACT } })).toMatchObject({
    verified: 'checked',
    simulation: { replay: 'diverged' },
  });
});
