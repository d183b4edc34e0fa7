import { afterAll, describe, expect, test } from '@jest/globals';
import { generateSeed } from 'ripple-keypairs';
import { connect } from '../../../test/mcp.js';
import { check } from '../check.js';
import { flowRules } from '../rules/index.js';

const SEED = generateSeed({ entropy: Uint8Array.from({ length: 16 }, (_, at) => at * 13) });
const mcp = await connect();
afterAll(() => mcp.close());

const contract = (body) => `const fs = require('fs');
new (require('hotpocket-nodejs-contract').Contract)().init(async (ctx) => {
${body}
});`;

async function verdicts(source, strict = false) {
  const { findings } = await mcp.call('check_determinism', { source, strict });
  return findings.map(({ severity, rule }) => `${severity} ${rule}`);
}

test('a finding has its place, a trace across files, and a fix', async () => {
  const files = {
    'index.js': contract("fs.writeFileSync('a', require('./clock').stamp());"),
    'clock.js': 'exports.stamp = () => {\n  return `at ${Date.now()}`;\n};',
    'client.js': "require('fs').writeFileSync('b', `${Math.random()}`);",
  };
  const { findings, summary, checkedFiles } = await mcp.call('check_determinism', { files });
  expect(findings).toMatchObject([
    { rule: 'wall-clock-time', file: 'clock.js', line: 2, column: 16, severity: 'high' },
  ]);
  expect(findings[0].trace.at(-1)).toMatchObject({ file: 'index.js', line: 3 });
  expect(findings[0].fix).toContain('ctx.timestamp');
  expect(checkedFiles).toEqual(['clock.js', 'index.js']);
  expect(summary).toMatch(
    /^1 potential determinism issue\(s\): 1 high, 0 medium, 0 low\..*client\.js/,
  );
});

test('a clean summary claims no proof, and names strict mode unless it is on', async () => {
  const summaryOf = async (strict) =>
    (await mcp.call('check_determinism', { source: contract(''), strict })).summary;
  expect(await summaryOf(false)).toMatch(/^No .*no proof.*strict: true/);
  expect(await summaryOf(true)).not.toContain('strict');
});

test('a value that goes nowhere is high in a fragment, and low in a contract', async () => {
  expect(await verdicts('const t = Date.now();')).toEqual(['high wall-clock-time']);
  expect(await verdicts(contract('const t = Date.now();'))).toEqual(['low wall-clock-time']);
});

describe('strict mode', () => {
  test.each([
    ['console.log(Date.now());', 'high wall-clock-time'],
    ['console.log(Math.random());', 'high randomness'],
    ["await fetch('https://a.example').catch(() => {});", 'high network-io'],
    ['console.log(process.env.A);', 'high node-env'],
    ["console.log(require('os').hostname());", 'high node-env'],
    ['await new Promise((resolve) => setTimeout(resolve, 1));', 'medium timers'],
    ['console.log(await Promise.race([ctx.getConfig()]));', 'medium race'],
    ["console.log((1).toLocaleString('en'));", 'medium locale-timezone'],
    ["fs.writeFileSync('notes.txt', 'a');", 'medium filesystem'],
    ["console.log(fs.readFileSync('/etc/a'));", 'medium filesystem'],
    ['for (const key in { a: 1 }) console.log(key);', 'low unordered-iteration'],
  ])('lists the harmless %s as %s', async (body, verdict) => {
    expect(await verdicts(contract(body), true)).toEqual([verdict]);
    expect((await verdicts(contract(body))).filter((each) => !/^low/.test(each))).toEqual([]);
  });

  test.each([
    "fs.writeFileSync('state.json', fs.readFileSync(__dirname + '/state.json'));",
    'fs.readFileSync(STATE_FILE);',
    'for (const user of ctx.users.list()) for (const input of user.inputs) console.log(input);',
    'for (const key of Object.keys(ctx).sort()) console.log(key);',
  ])('exempts %s', async (body) => {
    const found = await verdicts(contract(body), true);
    expect(found.filter((verdict) => verdict !== 'low install-path')).toEqual([]);
  });
});

test('a snippet is right, and masked, on either side of every stretch of a long file', async () => {
  const lines = [1, 249, 250, 251, 500, 700];
  const source = Array.from({ length: 700 }, (_, at) =>
    lines.includes(at + 1) ? `put(Date.now(), ${at + 1}, '${SEED}');` : '',
  ).join('\n');
  const { findings } = await check({ source }, flowRules);
  expect(findings.map(({ snippet }) => snippet)).toEqual(
    lines.map((line) => `put(Date.now(), ${line}, '[redacted]');`),
  );
});
