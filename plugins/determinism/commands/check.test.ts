import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { runCli, tempFolder } from '../../../test/cli.js';
import { buildsFrom, contract } from '../../../test/contracts.js';

const CLOCK = {
  'src/index.js': contract('now()', "const { now } = require('./clock');"),
  'src/clock.js': '// Time.\nexports.now = () => Date.now();\n',
};

const check = (files, args = [], env = {}) =>
  runCli(['check', ...args], { cwd: tempFolder(files), env: { FORCE_COLOR: '0', ...env } });

async function report(files, args = []) {
  const { code, stdout, stderr } = await check(files, [...args, '--format', 'json']);
  return { code, stderr, ...JSON.parse(stdout) };
}

const places = ({ findings }) => findings.map(({ rule, file, line }) => `${rule} ${file}:${line}`);

describe('text', () => {
  test('a high finding has a frame, a trace and a fix, and exits 1', async () => {
    const { code, stdout } = await check(CLOCK);
    expect(code).toBe(1);
    expect(stdout).toMatch(/^high {2}wall-clock-time {2}src\/clock\.js:2:21\n/);
    expect(stdout).toContain(`> 2 | exports.now = () => Date.now();\n      | ${' '.repeat(20)}^`);
    expect(stdout).toMatch(/Trace:.*src\/index\.js:4 .*Fix: .*ctx\.timestamp/s);
    expect(stdout).toMatch(/1 finding in 2 files checked: 1 high, 0 medium, 0 low\.\n$/);
  });

  test('a clean contract exits 0, is not called proven, and is never run', async () => {
    const cwd = tempFolder({ 'index.js': contract('1', "process.stderr.write('ran');") });
    const { code, stdout, stderr } = await runCli(['check', 'index.js'], { cwd });
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toMatch(/no proof.*--strict.*No findings in 1 file checked\./s);
  });

  test('colour is on only when asked for, and the source cannot add its own', async () => {
    const files = { 'index.js': contract('Math.random() /* \x1b[2J */') };
    expect((await check(files)).stdout).not.toContain('\x1b');
    const { stdout } = await check(files, [], { FORCE_COLOR: '1', NO_COLOR: '' });
    expect(stdout).toContain('\x1b[1;31mhigh\x1b[0m');
    expect(stdout).not.toContain('\x1b[2J');
  });
});

describe('what is checked', () => {
  test('medium and low findings exit 0, and --strict adds the patterns', async () => {
    const files = { 'index.js': contract('eval(user.publicKey) * 0.5') };
    const plain = await report(files);
    const strict = await report(files, ['--strict']);
    expect(plain).toMatchObject({ code: 0, version: 1, counts: { high: 0, medium: 1, low: 0 } });
    expect(places(strict)).toContain('floating-point index.js:4');
  });

  test('both checkers run on each contract of a tree', async () => {
    const result = await report({
      'a/index.js': contract('ctx.npl'),
      'b/index.js': contract('Math.random()'),
    });
    expect(places(result)).toEqual(['unknown-ctx-member a/index.js:4', 'randomness b/index.js:4']);
    expect(result.contracts.map(({ entry }) => entry)).toEqual(['a/index.js', 'b/index.js']);
  });

  test('one comment excuses a clock for both checkers', async () => {
    const excused = 'Date.now() /* evernode-disable-line wall-clock-time -- one node only */';
    const result = await report({ 'index.js': contract(excused) });
    expect(result).toMatchObject({ code: 0, findings: [] });
    expect(result.contracts[0].notes).toContain('1 suppressed by comments.');
  });

  test('a fragment is judged for its flows, and not asked for an init', async () => {
    expect(places(await report({ 'a.js': 'const t = Date.now();' }, ['a.js']))).toEqual([
      'wall-clock-time a.js:1',
    ]);
  });

  test('a file that does not parse is a high finding', async () => {
    const result = await report({ 'index.js': contract('((') });
    expect(result.code).toBe(1);
    expect(places(result)).toContain('parse-error index.js:4');
  });

  test('a file reads the same however an editor saved it', async () => {
    const text = contract('Math.random()', '/* é */');
    const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
    const result = await report({
      'bom.js': `\ufeff${text}`,
      'crlf.js': text.replaceAll('\n', '\r\n'),
      'latin1.js': Buffer.from(text, 'latin1'),
      'mixed.js': `${text}export const version = 1;`,
      'shebang.js': `#!/usr/bin/env node\n${text.replace('\n', ' ')}`,
      'utf16be.js': Buffer.from(utf16).swap16(),
      'utf16le.js': utf16,
    });
    expect(result.findings.map(({ rule, line, column }) => [rule, line, column])).toEqual(
      Array(7).fill(['randomness', 4, 84]),
    );
  });
});

describe('a project folder', () => {
  const SECRET = `ed${'5a'.repeat(64)}`;
  const project = {
    'package.json': buildsFrom('src/index.js'),
    'src/index.js': contract('1'),
    'dist/.env': `# Keys\nEV_USER_PRIVATE_KEY=${SECRET}\n`,
  };

  test('gets the deployment checks, which never print a secret', async () => {
    const { code, stdout } = await check(project);
    expect(code).toBe(1);
    expect(stdout).toMatch(/high {2}secret-in-state {2}dist\/\.env/);
    expect(stdout).not.toContain(SECRET);
  });

  test.each([[['--without', 'deploy']], [['src/index.js']]])(
    'does not get them with %j',
    async (args) => {
      expect(await report(project, args)).toMatchObject({ code: 0, findings: [] });
    },
  );

  test('that `new` has just written exits 0', async () => {
    const cwd = tempFolder();
    await runCli(['new', 'escrow', 'shop'], { cwd });
    expect(existsSync(path.join(cwd, 'shop/src/index.js'))).toBe(true);
    const { code, stdout } = await runCli(['check', 'shop', '--format', 'json'], { cwd });
    expect({ code, ...JSON.parse(stdout) }).toMatchObject({
      code: 0,
      counts: { high: 0, medium: 0 },
    });
  });
});

describe('exits 2', () => {
  test.each([
    [['gone.js'], /NOT_FOUND: .*"gone\.js"/],
    [['--dry-run'], /need --fix/],
    [['--format', 'xml'], /text, json, sarif/],
    [
      [
        '--without',
        'determinism',
        '--without',
        'deploy',
        '--without',
        'templates',
        '--without',
        'settlement',
      ],
      /needs the plugin "determinism"/,
    ],
  ])('for %j', async (args, message) => {
    const { code, stdout, stderr } = await check(CLOCK, args);
    expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
    expect(stderr).toMatch(message);
  });

  test('when one contract is too large, and still reports the others', async () => {
    const result = await report({
      'big/index.js': contract('1', "require('./table');"),
      'big/table.js': `// ${'x'.repeat(3 * 1024 * 1024)}`,
      'small/index.js': contract('Math.random()'),
    });
    expect(result.code).toBe(2);
    expect(result.stderr).toMatch(/big\/index\.js: INPUT_TOO_LARGE/);
    expect(result.summary).toMatch(/^Could not fully check big\/index\.js\./);
    expect(places(result)).toEqual(['randomness small/index.js:4']);
  });
});

describe('--fix', () => {
  test('--dry-run prints a diff, writes nothing, and exits as check would afterwards', async () => {
    const cwd = tempFolder(CLOCK);
    const { code, stdout } = await runCli(['check', '--fix', '--dry-run'], { cwd });
    expect(code).toBe(0);
    expect(stdout).toContain('--- a/src/clock.js\n+++ b/src/clock.js\n');
    expect(stdout).toContain('\n+exports.now = (ctx) => ');
    expect(readFileSync(path.join(cwd, 'src/clock.js'), 'utf8')).toBe(CLOCK['src/clock.js']);
  });

  test('it writes the files, and reports what remains', async () => {
    const cwd = tempFolder({
      ...CLOCK,
      'src/clock.js': 'exports.now = () => [Date.now(), Math.random()];',
    });
    const { code, stdout, stderr } = await runCli(['check', '--fix'], { cwd });
    expect(code).toBe(1);
    expect(stderr).toContain('fixed  wall-clock-time  src/clock.js:1');
    expect(stdout).toMatch(/^high {2}randomness.*--fix --unsafe would also apply 1 suggestion/s);
    expect(readFileSync(path.join(cwd, 'src/index.js'), 'utf8')).toContain('now(ctx)');
  });
});

describe('SARIF', () => {
  // The schema is draft-07 with a lax dialect, so it is read by the Ajv that its package uses.
  const fromPackage = createRequire(
    createRequire(import.meta.url).resolve('@microsoft/jest-sarif'),
  );
  const schema = JSON.parse(
    readFileSync(fromPackage.resolve('./schemas/sarif-2.1.0-rtm.5.json'), 'utf8'),
  );
  const Ajv = fromPackage('ajv');
  const ajv = new Ajv({ schemaId: 'auto', allErrors: true, format: 'full' });
  ajv.addMetaSchema(fromPackage('ajv/lib/refs/json-schema-draft-04.json'));
  const validate = ajv.compile(schema);

  async function sarif(files) {
    const log = JSON.parse((await check(files, ['--format', 'sarif'])).stdout);
    validate(log);
    expect(validate.errors).toBeNull();
    return log.runs[0];
  }

  test('the schema does refuse a wrong log', () => {
    expect(validate({ version: '2.1.0', runs: [{ results: [] }] })).toBe(false);
  });

  test('gives the place, the level, the flow, and a fingerprint that survives a moved line', async () => {
    const run = await sarif(CLOCK);
    const changes = run.results[0].fixes[0].artifactChanges;
    expect(changes.map(({ artifactLocation }) => artifactLocation.uri)).toEqual([
      'src/clock.js',
      'src/index.js',
    ]);
    expect(changes[0].replacements[0].deletedRegion).toEqual({
      startLine: 2,
      startColumn: 21,
      endLine: 2,
      endColumn: 31,
    });
    const [result] = run.results;
    expect(result).toMatchObject({
      ruleId: run.tool.driver.rules[result.ruleIndex].id,
      level: 'error',
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: 'src/clock.js' },
            region: { startLine: 2, startColumn: 21 },
          },
        },
      ],
    });
    const steps = result.codeFlows[0].threadFlows[0].locations;
    expect(steps.at(-1).location.physicalLocation.artifactLocation.uri).toBe('src/index.js');

    const moved = await sarif({ ...CLOCK, 'src/clock.js': `\n\n${CLOCK['src/clock.js']}` });
    expect(moved.results[0].partialFingerprints).toEqual(result.partialFingerprints);
  });

  test('is valid for a whole-file finding in a file with an odd name', async () => {
    const { results } = await sarif({ 'my app #1.js': 'exports.a = 1;' });
    expect(results[0].locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: 'my%20app%20%231.js' },
      region: { startLine: 1 },
    });
  });

  test('says when a contract could not be checked', async () => {
    const run = await sarif({ 'index.js': contract('1', `/* ${'x'.repeat(3 * 1024 * 1024)} */`) });
    expect(run).toMatchObject({ results: [], invocations: [{ executionSuccessful: false }] });
  });
});
