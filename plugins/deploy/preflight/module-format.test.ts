import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { buildSync } from 'esbuild';
import { packagePath } from '../../../core/index.js';
import { run, tempFolder } from '../../../test/cli.js';
import { connect } from '../../../test/mcp.js';

const mcp = await connect();
afterAll(() => mcp.close());

const LIBRARY = 'node_modules/hotpocket-nodejs-contract';
const SHIPPED = {
  [`${LIBRARY}/package.json`]: '{}',
  [`${LIBRARY}/index.js`]: readFileSync(packagePath(LIBRARY, 'index.js'), 'utf8'),
};
const MODULE = { 'package.json': '{"type":"module"}' };
const FS = 'import fs from "fs"; fs.existsSync("a");';
const USES_LIBRARY = 'import hp from "hotpocket-nodejs-contract"; new hp.Contract();';
const REQUIRE =
  'import { createRequire } from "module"; const require = createRequire(import.meta.url);';
// An instance may have any Node 20, so what 20.19 added is turned off.
const AS_EVERY_NODE_20 = [
  '--no-experimental-detect-module',
  '--no-experimental-require-module',
].filter((flag) => process.allowedNodeEnvironmentFlags.has(flag));

async function formatFindings(files) {
  const { findings } = await mcp.call('check_deployment', { files, determinism: false });
  return findings.filter(({ rule }) => rule === 'esm-bundle');
}

/** The first file is the script. Node and the preflight must both say `crashes`. */
async function expectVerdict(state, crashes) {
  const [script] = Object.keys(state);
  const node = await run(process.execPath, [...AS_EVERY_NODE_20, script], {
    cwd: tempFolder(state),
  });
  const override = { contract: { bin_path: '/usr/bin/node', bin_args: script } };
  const findings = await formatFindings({
    ...Object.fromEntries(Object.entries(state).map(([file, text]) => [`dist/${file}`, text])),
    'dist/hp.cfg.override': JSON.stringify(override),
    ...MODULE,
  });
  expect({ node: node.code !== 0, preflight: findings.length > 0 }).toEqual({
    node: crashes,
    preflight: crashes,
  });
}

test.each([
  [{ 'a.mjs': FS }, false],
  [{ 'a.js': FS, ...MODULE }, false],
  [{ 'a.js': 'await 1', ...MODULE }, false],
  [{ 'a.js': 'Math.abs(1)', ...MODULE }, false],
  [{ 'a.js': FS }, true],
  [{ 'a.js': FS, 'package.json': '{"type":"commonjs"}' }, true],
  [{ 'a.cjs': FS, ...MODULE }, true],
  [{ 'a.cjs': 'require("fs")', ...MODULE }, false],
  [{ 'b/a.js': 'require("fs")', ...MODULE }, true],
  [{ 'b/a.js': 'require("fs")', 'b/package.json': '{}', ...MODULE }, false],
  [{ 'a.mjs': 'module.exports = 1' }, true],
  [{ 'a.mjs': 'exports = 1' }, true],
  [{ 'a.mjs': '(() => ({ __dirname }))()' }, true],
  [{ 'a.mjs': '{ const __filename = 1; } __filename' }, true],
  [{ 'a.mjs': '{ var __filename = 1; } __filename' }, false],
  [{ 'a.mjs': '((module) => module.exports)({ require: 1 })' }, false],
  [{ 'a.mjs': 'if (typeof module === "object") module.exports = 1' }, false],
  [{ 'a.mjs': 'try { require("fs") } catch {}' }, false],
  [{ 'a.mjs': `${REQUIRE} require("fs")` }, false],
  [{ 'a.mjs': 'globalThis.__dirname = "."; __dirname' }, false],
  [{ 'a.mjs': 'import "./b.js"', 'b.js': 'exports.a = 1' }, false],
  [{ 'a.mjs': 'import "./b.js"', 'b.js': 'exports.a = 1', ...MODULE }, true],
  [{ 'a.mjs': 'import "./b"', 'b.js': '1' }, true],
  [{ 'a.mjs': 'import "./b.json"', 'b.json': '1' }, true],
  [{ 'a.mjs': 'import "./b.json" with { type: "json" }', 'b.json': '1' }, false],
  [{ 'a.js': 'require("./b.mjs")', 'b.mjs': FS }, true],
  [{ 'a.js': 'import("./b.mjs")', 'b.mjs': FS }, false],
])('%j crashes: %s', expectVerdict);

test.each([
  [USES_LIBRARY, false],
  ['import { Contract } from "hotpocket-nodejs-contract"', false],
])('with the library uploaded, %s crashes: %s', (code, crashes) =>
  expectVerdict({ 'a.mjs': code, ...SHIPPED }, crashes),
);

test.each([
  [FS, '', false],
  ['import "./old.cjs"', '', true],
  ['import "./old.cjs"', REQUIRE, false],
  ['import "./optional.cjs"', '', false],
  [USES_LIBRARY, '', true],
  [USES_LIBRARY, REQUIRE, true],
  [USES_LIBRARY, `${REQUIRE} const __dirname = ".";`, false],
])("esbuild's module of %s with the banner '%s' crashes: %s", async (code, js, crashes) => {
  const folder = tempFolder({
    ...SHIPPED,
    'index.js': code,
    'old.cjs': 'exports.found = require("fs").existsSync("a")',
    'optional.cjs': 'try { exports.fast = require("fs") } catch {}',
  });
  for (const minify of [false, true]) {
    const { outputFiles } = buildSync({
      entryPoints: [path.join(folder, 'index.js')],
      ...{ bundle: true, platform: 'node', format: 'esm', write: false, banner: { js }, minify },
    });
    await expectVerdict({ 'a.mjs': outputFiles[0].text }, crashes);
  }
});

test.each([
  [FS, false],
  [USES_LIBRARY, true],
])("ncc's module of %s crashes, as is known before the build: %s", async (code, crashes) => {
  const manifest = JSON.stringify({ type: 'module', scripts: { build: 'ncc build index.js' } });
  const source = { 'index.js': code, 'package.json': manifest };
  expect(await formatFindings(source)).toHaveLength(Number(crashes));

  const cwd = tempFolder({ ...source, ...SHIPPED });
  const ncc = packagePath('node_modules/@vercel/ncc/dist/ncc/cli.js');
  await run(process.execPath, [ncc, 'build', 'index.js', '-C'], { cwd });
  const dist = path.join(cwd, 'dist');
  const built = readdirSync(dist).map((file) => [
    file,
    readFileSync(path.join(dist, file), 'utf8'),
  ]);
  await expectVerdict(Object.fromEntries(built), crashes);
});
