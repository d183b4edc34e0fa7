import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { encodeSeed } from 'ripple-address-codec';
import { secretsFrom } from '../../../secrets/test-support/samples.js';
import { packagePath } from '../../../core/index.js';
import { run, tempFolder } from '../../../test/cli.js';
import { connect } from '../../../test/mcp.js';
import { addressOf } from '../../hosts/test-support/onledger.js';

let mcp;
beforeAll(async () => (mcp = await connect()));
afterAll(() => mcp.close());

const OVERRIDE = 'dist/hp.cfg.override';
const BUNDLE = 'dist/index.js';
const SEED = encodeSeed(Buffer.from('sixteen bytes ok'), 'secp256k1');
const HOSTS = [1, 2, 3, 4, 5].map((name) => ({ address: addressOf(name), availableInstances: 1 }));

const override = (contract = {}, rest = {}) => ({
  [OVERRIDE]: JSON.stringify(
    { contract: { bin_path: '/usr/bin/node', bin_args: 'index.js', ...contract }, ...rest },
    null,
    2,
  ),
});
const GOOD = { ...override(), [BUNDLE]: "require('fs'); require('node:path');" };

/** Checks GOOD with these changes. A file set to undefined is removed. */
const check = (changes, args = {}) =>
  mcp.call('check_deployment', {
    files: JSON.parse(JSON.stringify({ ...GOOD, ...changes })),
    determinism: false,
    ...args,
  });
const found = async (changes, args) =>
  (await check(changes, args)).findings
    .map(({ severity, rule }) => `${severity} ${rule}`)
    .join(', ');

test.each([
  [{ active: 0 }, 'high host-unavailable'],
  [{ active: false }, 'high host-unavailable'],
  [{ availableInstances: '0' }, 'high host-unavailable'],
  [{ flagged: 1 }, 'medium host-flagged'],
  [{ leaseAmount: '0.1' }, 'high unpayable-moments'],
  [{ leaseAmount: 0.5, active: true, flagged: 0 }, ''],
  [{ leaseAmount: null, active: null, flagged: null, availableInstances: null }, ''],
])('a planned host with %j gives "%s"', async (data, expected) => {
  const hosts = HOSTS.with(4, { ...HOSTS[4], ...data });
  expect(await found({}, { plan: { hosts, moments: 24 } })).toBe(expected);
});

test('the preflight and the cost estimate agree on what evdevkit can pay for', async () => {
  for (const leaseAmount of [0.1, 0.000589, 1e-7]) {
    for (const moments of [2, 4, 24, 25, 720]) {
      const plan = { hosts: [{ ...HOSTS[0], leaseAmount }], moments };
      const { findings } = await mcp.call('check_deployment', { plan });
      const cost = { evr_per_moment: leaseAmount, moments, nodes: 1 };
      const { notes } = await mcp.call('estimate_lease_cost', cost);
      const fix = findings.find(({ rule }) => rule === 'unpayable-moments')?.fix;
      expect(fix?.match(/\d+/)[0]).toBe(notes.join().match(/Use (\d+) moments/)?.[1]);
    }
  }
});

test('a plan is checked without files, but is never called ready', async () => {
  const checkPlan = (plan) => mcp.call('check_deployment', { plan });
  expect(await checkPlan({ nodes: 3, threshold: 66 })).toMatchObject({
    ready: false,
    findings: [],
    summary: expect.stringContaining('No files were given'),
    checked: { files: false, plan: true, determinism: false },
    quorum: { survivesFailures: 1 },
  });
  expect((await checkPlan({ nodes: 3 })).findings).toMatchObject([{ rule: 'no-fault-tolerance' }]);
  expect(await mcp.callForError('check_deployment', {})).toContain('Neither files nor a plan');
});

test('a sound project and plan are ready', async () => {
  expect(await check({}, { plan: { hosts: HOSTS, moments: 24 } })).toEqual({
    ready: true,
    entry: BUNDLE,
    findings: [],
    summary: expect.stringMatching(/^No deployment issue.*determinism check was not made/),
    checked: { files: true, plan: true, determinism: false },
    quorum: { nodes: 5, threshold: 80, votesNeeded: 4, survivesFailures: 1 },
  });
});

describe('the override', () => {
  test.each([
    [{ bin_path: undefined }, 'high bin-path'],
    [{ bin_path: 'node' }, 'high bin-path'],
    [{ bin_path: '/usr/local/bin/node' }, 'high bin-path'],
    [{ bin_path: 'C:\\nodejs\\node.exe' }, 'high bin-path'],
    [{ bin_path: 'index.js', bin_args: '' }, 'high bin-path, high bin-args'],
    [{ bin_path: '/usr/bin/python3', bin_args: 'main.py' }, 'medium bin-path'],
    [{ bin_args: undefined }, 'high bin-args'],
    [{ bin_args: ['index.js'] }, 'high bin-args'],
    [{ bin_args: 'dist/index.js' }, 'high bin-args'],
    [{ bin_args: '/home/me/index.js' }, 'high bin-args'],
    [{ bin_args: 'Index.js' }, 'high bin-args'],
    [{ bin_args: '--max-old-space-size=256 ./index --verbose' }, ''],
    [{ consensus: { threshold: 0.8 } }, 'high override-malformed'],
    [{ consensus: { roundtime: '2000' } }, 'high override-malformed'],
    [{ consensus: null }, 'high override-malformed'],
    [{ environment: { PORT: 1 } }, 'high override-malformed'],
    [{ unl: ['rAddress'] }, 'high override-malformed'],
    [{ roundtime: 2000 }, 'high override-unknown-setting'],
    [{ colour: 'red' }, 'medium override-unknown-setting'],
    [{ consensus: { roundtime: 2000, mode: 'private' }, round_limits: { proc_ofd_count: 9 } }, ''],
  ])('contract %j: %s', async (contract, expected) => {
    expect(await found(override(contract))).toBe(expected);
  });

  test.each(['', '[]', 'null', '{"contract":{},}', '{ // note\n}', "{'a':1}", '['.repeat(50_000)])(
    'is malformed: case %#',
    async (text) => expect(await found({ [OVERRIDE]: text })).toBe('high override-malformed'),
  );

  test('is faulted at the right place, with where a setting belongs', async () => {
    const [syntax] = (await check({ [OVERRIDE]: '{\r\n  "contract": {}\r\n  "a": 1\r\n}' }))
      .findings;
    expect(syntax).toMatchObject({ file: OVERRIDE, line: 3, column: 3 });
    const [misplaced] = (await check(override({}, { roundTime: 5 }))).findings;
    expect(misplaced).toMatchObject({ line: 6, fix: 'Set contract.consensus.roundtime instead.' });
  });

  test('is read past a byte order mark, which evdevkit could not do', async () => {
    const files = { [OVERRIDE]: `\uFEFF${GOOD[OVERRIDE]}` };
    expect(await found(files)).toBe('medium override-byte-order-mark');
  });

  test('is missed when it lies in the wrong folder', async () => {
    const { findings } = await check({ [OVERRIDE]: undefined, 'hp.cfg.override': GOOD[OVERRIDE] });
    expect(findings).toMatchObject([{ severity: 'high', why: expect.stringMatching(/not read/) }]);
  });

  test('may start a program of its own', async () => {
    const files = { ...override({ bin_path: 'app', bin_args: '' }), 'dist/app': '' };
    expect(await found(files, { sizes: { 'dist/app': 1e6 } })).toBe('');
  });

  test('never breaks the check, whatever JSON it holds', async () => {
    const key = fc.constantFrom('bin_path', 'bin_args', 'consensus', 'unl', '__proto__', 'x');
    const contract = fc.oneof(fc.jsonValue(), fc.dictionary(key, fc.jsonValue({ maxDepth: 2 })));
    const property = fc.asyncProperty(contract, async (value) => {
      expect((await check({ [OVERRIDE]: JSON.stringify({ contract: value }) })).ready).toBe(false);
    });
    await fc.assert(property, { seed: 7, numRuns: 150 });
  });
});

describe('the bundle', () => {
  const script = (text, more = {}) => ({ [BUNDLE]: text, ...more });
  const library = { 'dist/node_modules/hotpocket-nodejs-contract/package.json': '{}' };

  test.each([
    ['a package', script("require('hotpocket-nodejs-contract')"), 'high unbundled'],
    ['a shipped package', script("require('hotpocket-nodejs-contract')", library), ''],
    ['a file outside', script("require('../src/a')", { 'src/a.js': '' }), 'high unbundled'],
    [
      'a package, through a file',
      script("require('./a')", { 'dist/a.js': "require('./index'); import('@x/y/z')" }),
      'high unbundled',
    ],
    ['a comment and a string', script(`// require('a')\nx = "require('b')"`), ''],
    ['an optional package', script("try { require('bufferutil') } catch {}"), ''],
    ["a library's own require", script("(function (require) { require('./lib') })"), ''],
    ['a stub for an optional package', script('eval("require")("bufferutil")'), ''],
    [
      'a stub for the library',
      script('eval("require")("hotpocket-nodejs-contract")'),
      'high unbundled',
    ],
    ['an import', script("import fs from 'fs'"), 'high esm-bundle'],
    ['import.meta', script('x = import.meta.url'), 'high esm-bundle'],
    ['a stale package.json', { 'dist/package.json': '{"type":"module"}' }, 'high esm-bundle'],
    ['a shebang and a BOM', script('\uFEFF#!/usr/bin/env node\r\nreturn'), ''],
    ['TypeScript', script('let a: number'), 'high bundle-syntax'],
    ['nothing', script(''), 'medium bundle-not-checked'],
    ['deep nesting', script('['.repeat(50_000)), 'medium bundle-not-checked'],
    [
      'an addon',
      { 'dist/build/Release/sqlite.node': '' },
      'medium upload-not-measured, low native-addon',
    ],
  ])('with %s', async (_, files, expected) => expect(await found(files)).toBe(expected));

  test('is not ready when it could not be read', async () => {
    expect((await check(script(''))).ready).toBe(false);
  });

  test('may be missing until there is a plan', async () => {
    const plan = { nodes: 5 };
    expect(await found({ [BUNDLE]: undefined })).toBe('low not-built');
    expect(await found({ [BUNDLE]: undefined }, { plan })).toBe('high not-built');
    const bare = { [BUNDLE]: undefined, [OVERRIDE]: undefined, 'a.js': '' };
    expect(await found(bare)).toBe('low override-missing, low not-built');
  });

  test.each([
    ['commonjs', '', 'low not-built'],
    ['module', 'high esm-bundle', 'high esm-bundle, low not-built'],
  ])('that the real ncc builds from a package of type %s', async (type, built, unbuilt) => {
    const library = JSON.stringify(
      packagePath('node_modules', 'hotpocket-nodejs-contract', 'index.js'),
    );
    const source =
      type === 'module' ? `import hp from ${library};` : `const hp = require(${library});`;
    const manifest = {
      'package.json': JSON.stringify({ type, scripts: { build: 'ncc build index.js' } }),
      'index.js': `${source} new hp.Contract().init(async () => {});`,
    };
    const cwd = tempFolder(manifest);
    const ncc = packagePath('node_modules', '@vercel', 'ncc', 'dist', 'ncc', 'cli.js');
    expect((await run(process.execPath, [ncc, 'build', 'index.js', '-C'], { cwd })).code).toBe(0);
    expect(
      await found({ ...manifest, [BUNDLE]: readFileSync(path.join(cwd, BUNDLE), 'utf8') }),
    ).toBe(built);
    expect(await found({ ...manifest, [BUNDLE]: undefined })).toBe(unbuilt);
  });
});

describe('a secret in the state folder', () => {
  const hex = '0123456789abcdef'.repeat(4);
  const { phrase, secretNumbers, urlQuery } = secretsFrom(1);
  const EXAMPLE = `/**\n * @example\n * from('${SEED}')\n */ __nccwpck_require__(1);`;

  test.each([
    ['dist/index.js', `const a = 1;\nconst wallet = from('${SEED}');`, SEED],
    ['dist/index.js', `\nx = { privateKey: "0x${hex}" }`, hex],
    ['dist/index.js', `\n// was ${SEED}`, SEED],
    ['dist/index.js', `/**\n * The treasury: ${SEED}\n */ __nccwpck_require__(1);`, SEED],
    ['dist/index.js', `\nwallet('${phrase.text}')`, phrase.secret],
    ['dist/index.js', `\nwallet('${secretNumbers.text}')`, secretNumbers.secret],
    ['dist/index.js', `\nconst db = { password: 'swordfish' }`, 'swordfish'],
    ['dist/index.js', `\nconst apiKey = "k-81f0c2d7"`, '81f0c2d7'],
    ['dist/settlement.json', `{\n"servers": ["${urlQuery.text}"]}`, urlQuery.secret],
    ['dist/state.db', `SQLite format 3\0\n\0${SEED}\0`, SEED],
    ['dist/keys.json', `{\n"k": "ed${hex}${hex}"}`, hex],
    ['dist/.env', 'A=1\nAPI_KEY=hunter2hunter2', 'hunter2'],
    ['dist/tls.pem', `-----BEGIN PRIVATE KEY-----\n${hex}`, hex],
  ])('is found in %s, and not repeated', async (file, text, secret) => {
    const result = await check({ [file]: text });
    expect(result.findings).toMatchObject([
      { rule: 'secret-in-state', severity: 'high', file, line: 2 },
    ]);
    expect(JSON.stringify(result)).not.toContain(secret);
  });

  test.each([
    [override({ environment: { XAHAU_SECRET: 'not-a-real-one' } }), 'high secret-in-state'],
    [{ 'dist/rAccount.key': '{}' }, 'high secret-in-state'],
    [{ 'dist/.env': 'PORT=1' }, 'medium secret-in-state'],
    [{ '.env': `SECRET=${SEED}`, 'client/keys.json': `"${SEED}"` }, ''],
    [{ 'dist/state.json': `{"admin":"ed${hex}","hash":"${hex}","secret":null}` }, ''],
    [
      {
        [BUNDLE]: `${EXAMPLE} secret = options.secret; submitAndWaitForTransactionHash()`,
      },
      '',
    ],
    [{ [BUNDLE]: `from('\0', '${SEED}')` }, 'high secret-in-state'],
    [{ [BUNDLE]: EXAMPLE, 'src/index.js': `// ${SEED}` }, 'high secret-in-state'],
  ])('case %#', async (files, expected) => expect(await found(files)).toBe(expected));
});

describe('the plan', () => {
  const at66 = override({ consensus: { threshold: 66 } });
  const addresses = HOSTS.map(({ address }) => address);

  test.each([
    [{ nodes: 3 }, {}, 'high no-fault-tolerance'],
    [{ nodes: '4' }, {}, 'high no-fault-tolerance'],
    [{ nodes: 1 }, {}, 'medium no-fault-tolerance'],
    [{ nodes: 3 }, at66, ''],
    [{ nodes: 3, threshold: 66 }, {}, 'medium threshold-mismatch'],
    [{ nodes: 5, threshold: 80 }, at66, 'high threshold-mismatch'],
    [{ nodes: 4 }, override({ consensus: { threshold: 50 } }), 'high no-majority'],
    [{ hosts: [...HOSTS.slice(1), HOSTS[1]] }, {}, 'high repeated-host, high too-few-hosts'],
    [{ nodes: 6, hosts: HOSTS }, {}, 'high too-few-hosts'],
    [{ hosts: [...HOSTS, addresses[0].toLowerCase()] }, {}, 'high invalid-host'],
    [
      { hosts: HOSTS.map((host, i) => ({ ...host, domain: `n${i % 4}.com` })) },
      {},
      'medium shared-domain',
    ],
    [{ hosts: `\uFEFF${addresses.join('\r\n')}\r\n` }, {}, 'low first-host-doubled'],
    [{ nodes: 5, moments: 1 }, {}, 'medium short-lease'],
  ])('case %#', async (plan, files, expected) =>
    expect(await found(files, { plan })).toBe(expected),
  );

  test('is not dropped in silence when it is given in the wrong place', async () => {
    await expect(check({}, { nodes: 3 })).rejects.toThrow(/nodes/);
  });
});

describe('paths and limits', () => {
  test('takes Windows paths and another state folder', async () => {
    const files = { '.\\out\\index.js': GOOD[BUNDLE], 'out\\hp.cfg.override': GOOD[OVERRIDE] };
    expect(await found({}, { files, state_dir: './out/' })).toBe('');
    const flat = { 'index.js': GOOD[BUNDLE], 'hp.cfg.override': GOOD[OVERRIDE] };
    expect(await found({}, { files: flat, state_dir: '.' })).toBe('');
  });

  test('refuses a path outside the project, and too many files', async () => {
    await expect(check({ '/home/me/dist/a.js': '' })).rejects.toThrow(/INVALID_ARGUMENTS/);
    const many = Object.fromEntries(Array.from({ length: 2000 }, (_, i) => [`${i}.js`, '']));
    await expect(check(many)).rejects.toThrow(/INPUT_TOO_LARGE/);
  });
});

describe('determinism', () => {
  const contract = (value) => {
    const code = `const HotPocket = require('hotpocket-nodejs-contract');
      new HotPocket.Contract().init(async (ctx) => {
        if (!ctx.readonly) require('fs').writeFileSync('state.json', String(${value}));
      });`;
    const library = 'dist/node_modules/hotpocket-nodejs-contract/package.json';
    return { 'src/index.js': code, [BUNDLE]: code, [library]: '{}' };
  };
  const determinism = true;

  test('high findings in the sources stop a deployment', async () => {
    expect(await check(contract('Date.now()'), { determinism })).toMatchObject({
      ready: false,
      checked: { determinism: true },
      findings: [{ rule: 'wall-clock-time', severity: 'high', file: 'src/index.js', line: 3 }],
    });
    expect((await check(contract('ctx.timestamp'), { determinism })).ready).toBe(true);
  });

  test('a bundle with no sources is not called checked', async () => {
    const files = { [BUNDLE]: '__nccwpck_require__(1)' };
    expect(await found(files, { determinism })).toBe('medium determinism-not-checked');
  });

  test('without the plugin, the result says that the check was not made', async () => {
    const bare = await connect({ without: ['determinism', 'templates'] });
    const result = await bare.call('check_deployment', { files: { ...GOOD, ...contract('1') } });
    await bare.close();
    expect(result).toMatchObject({
      ready: false,
      checked: { determinism: false },
      findings: [{ why: expect.stringMatching(/not made: the determinism plugin is not loaded/) }],
    });
  });
});
