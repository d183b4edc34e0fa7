import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import ts from 'typescript';
import { packagePath } from '../../../../core/index.js';
import { run, tempFolder } from '../../../../test/cli.js';
import { connect } from '../../../../test/mcp.js';
import { findUnbuiltChange } from './freshness.js';

const ENTRY = 'src/index.js';
const LIBRARY = 'node_modules/hotpocket-nodejs-contract/index.js';
const PROJECT = {
  [ENTRY]: `const HotPocket = require('hotpocket-nodejs-contract');
const fs = require('fs');
const config = require('./config.json');
const { now, commands } = require('./bank');
const DEBUG = false;
function neverCalled() { return process.uptime(); }
async function contract(ctx) {
  if (DEBUG) console.log('starting');
  for (const user of ctx.users.list()) {
    const { type, amount } = JSON.parse(await ctx.users.read(user.inputs[0]));
    const result = commands[type]?.(amount * config.rate);
    fs.writeFileSync('state.json', JSON.stringify({ ...result, at: now(ctx) }));
    await user.send(result);
  }
}
new HotPocket.Contract().init(contract);`,
  'src/bank.js': `const FEE = 125;
const now = (ctx) => Date.now();
const commands = {
  deposit(amount) {
    if (amount.drops > 5000) throw new Error('Too much');
    return { credited: amount.drops - FEE };
  },
};
module.exports = { now, commands };`,
  'src/config.json': '{ "rate": 37, "currency": "EVR" }',
};

const mapOf = (files) => new Map(Object.entries(files));
const read = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((file) => /\.(m?js|ts|json|map)$/.test(file))
      .map((file) => [file, readFileSync(path.join(folder, file), 'utf8')]),
  );
const inDist = (files) => Object.entries(files).map(([file, text]) => [`dist/${file}`, text]);
const install = (files) =>
  tempFolder({ ...files, [LIBRARY]: readFileSync(packagePath(LIBRARY), 'utf8') });

// Most builds leave the library out, since reading it for every edit is slow.
const esbuild = (options) => (files, entry) => {
  const cwd = install(files);
  const common = { bundle: true, platform: 'node', outfile: 'dist/index.js', packages: 'external' };
  buildSync({ absWorkingDir: cwd, entryPoints: [entry], ...common, ...options });
  return new Map(inDist(read(path.join(cwd, 'dist'))));
};
const ncc = (flags) => async (files, entry) => {
  const cwd = install(files);
  const cli = packagePath('node_modules/@vercel/ncc/dist/ncc/cli.js');
  await run(process.execPath, [cli, 'build', entry, '-C', ...flags], { cwd });
  return new Map(inDist(read(path.join(cwd, 'dist'))));
};
const tsc = (target) => (files) =>
  new Map(
    inDist(files).map(([fileName, text]) => {
      if (fileName.endsWith('.json')) return [fileName, text];
      const compilerOptions = { target, module: 'commonjs' };
      const { outputText } = ts.transpileModule(text, { fileName, compilerOptions });
      return [fileName.replace(/ts$/, 'js'), outputText];
    }),
  );

const WORD_EDITS = [
  ['src/bank.js', 'Date.now()', 'ctx.timestamp'],
  ['src/bank.js', 'Too much', 'Over the limit'],
  ['src/bank.js', '5000', '6000'],
  ['src/bank.js', '125', '150'],
  ['src/bank.js', '  deposit', "  close: () => ({ status: 'closed' }),\n  deposit"],
  [ENTRY, 'await user.send(result);', ''],
  ['src/config.json', '37', '38'],
  ['src/config.json', ', "currency": "EVR"', ''],
];
const OPERATOR_EDITS = [
  ['src/bank.js', '> 5000', '>= 5000'],
  ['src/bank.js', '- FEE', '+ FEE'],
];
const ALL_EDITS = [...WORD_EDITS, ...OPERATOR_EDITS];

describe.each([
  ['ncc -m', ncc(['-m']), ALL_EDITS],
  ['esbuild', esbuild({}), ALL_EDITS],
  ['esbuild --minify', esbuild({ minify: true }), WORD_EDITS],
  ['esbuild --minify --sourcemap', esbuild({ minify: true, sourcemap: true }), ALL_EDITS],
  ['tsc for ES2015', tsc('es2015'), ALL_EDITS],
  ['a copy', (files) => new Map(inDist(files)), ALL_EDITS],
])('what %s wrote', (_, build, edits) => {
  let built;
  const find = async (files) =>
    findUnbuiltChange(mapOf(files), ENTRY, await (built ??= build(PROJECT, ENTRY)));

  test('is fresh, whatever the comments and layout', async () => {
    expect(await find(PROJECT)).toBeUndefined();
    const filler = fc.constantFrom(' ', '\r\n\t', '/* Date.now() */', '// 1\n');
    const property = fc.asyncProperty(filler, fc.constantFrom(';', '{', ','), async (gap, mark) => {
      const text = `\uFEFF${PROJECT[ENTRY].replaceAll(mark, mark + gap).replaceAll("'", '"')}`;
      expect(await find({ ...PROJECT, [ENTRY]: text })).toBeUndefined();
    });
    await fc.assert(property, { seed: 13, numRuns: 4 });
  });

  test.each(edits)('is stale once, in %s, %j becomes %j', async (file, from, to) => {
    const edited = { ...PROJECT, [file]: PROJECT[file].replace(from, to) };
    expect(await find(edited)).toMatchObject({ file });
  });

  test('is stale for another program', async () => {
    const other = { [ENTRY]: "require('fs').appendFileSync('votes', 'yes');" };
    expect(await find(other)).toEqual({ file: ENTRY, line: 1 });
  });
});

test.each([
  ['lending', 'src/index.ts'],
  ['ticketing', 'src/index.js'],
])('fresh builds of the %s contract are not stale', (name, entry) => {
  const files = read(packagePath('plugins/determinism/evaluation/fixtures/contracts', name));
  for (const build of [esbuild({}), esbuild({ minify: true }), tsc('es2015')]) {
    expect(findUnbuiltChange(mapOf(files), entry, build(files, entry))).toBeUndefined();
  }
});

test('gives no verdict on a script that does not parse', () => {
  expect(
    findUnbuiltChange(mapOf(PROJECT), ENTRY, mapOf({ 'dist/index.js': '}{' })),
  ).toBeUndefined();
});

test('check_deployment is not ready until a fix is built', async () => {
  const mcp = await connect();
  const fixed = {
    ...PROJECT,
    'src/bank.js': PROJECT['src/bank.js'].replace('Date.now()', 'ctx.timestamp'),
  };
  const override = { contract: { bin_path: '/usr/bin/node', bin_args: 'index.js' } };
  const checkBuildOf = (built) =>
    mcp.call('check_deployment', {
      files: {
        ...fixed,
        ...Object.fromEntries(esbuild({ packages: 'bundle' })(built, ENTRY)),
        'dist/hp.cfg.override': JSON.stringify(override),
      },
    });
  const [stale, fresh] = [await checkBuildOf(PROJECT), await checkBuildOf(fixed)];
  await mcp.close();
  expect(stale).toMatchObject({
    ready: false,
    findings: [{ rule: 'stale-bundle', file: 'src/bank.js', line: 2 }],
  });
  expect(fresh).toMatchObject({ ready: true, findings: [] });
});
