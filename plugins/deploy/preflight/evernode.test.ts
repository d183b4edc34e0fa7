// What Evernode would refuse, ignore or show to everyone, though a local cluster would not.
import { createCipheriv } from 'node:crypto';
import { tmpdir } from 'node:os';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { zipSync } from 'fflate';
import { tempFolder } from '../../../test/cli.js';
import { connect } from '../../../test/mcp.js';

let mcp;
beforeAll(async () => (mcp = await connect({ allowedDirs: [tmpdir()] })));
afterAll(() => mcp.close());

const MIB = 1024 * 1024;
const noise = (bytes) =>
  createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(bytes));

function project({ contract, ...rest } = {}, files = {}) {
  const launch = { bin_path: '/usr/bin/node', bin_args: 'index.js' };
  const override = JSON.stringify({ contract: { ...launch, ...contract }, ...rest }, null, 2);
  return { 'dist/hp.cfg.override': override, 'dist/index.js': "require('fs');", ...files };
}
const init = (config) => ({ 'hp.cfg.init': JSON.stringify(config) });
const check = (args) => mcp.call('check_deployment', { determinism: false, ...args });
async function verdict(args) {
  const { ready, findings } = await check(args);
  return [ready ? 'ready' : 'not ready', ...findings.map(({ rule }) => rule)].join(' ');
}

describe('the size of the upload', () => {
  test.each([
    [
      '20 MB that do not compress',
      'dist/data.bin',
      () => noise(20e6),
      'not ready upload-too-large',
    ],
    [
      '11 MiB deep in a package',
      'dist/node_modules/a/b/.c',
      () => noise(11 * MIB),
      'not ready upload-too-large',
    ],
    ['9.9 MiB that do not compress', 'dist/data.bin', () => noise(9.9 * MIB), 'ready'],
    ['20 MB that compress', 'dist/data.bin', () => Buffer.alloc(20e6), 'ready'],
    ['11 MiB that are not uploaded', 'data.bin', () => noise(11 * MIB), 'ready'],
  ])('in a folder with %s', async (_, file, bytes, expected) => {
    expect(await verdict({ dir: tempFolder(project({}, { [file]: bytes() })) })).toBe(expected);
  });

  test('is never less than that of a real zip, and at most 32 KiB more', async () => {
    const parts = Array.from({ length: 300 }, (_, n) => [`d${n % 7}/é/${n}.bin`, noise(n)]);
    const { length } = zipSync(Object.fromEntries(parts), { level: 9 });
    const files = Object.fromEntries(parts.map(([name, bytes]) => [`dist/${name}`, bytes]));
    const within = (max_bytes_per_msg) =>
      verdict({
        dir: tempFolder(project({}, { ...files, ...init({ mesh: { max_bytes_per_msg } }) })),
      });
    expect(await within(length)).toBe('not ready upload-too-large');
    expect(await within(length + 32 * 1024)).toBe('ready');
  });

  test.each([
    ['dist/data.db', '', undefined, 'not ready upload-not-measured'],
    ['dist/data.db', '', 5000, 'ready'],
    ['dist/data.db', '', 11 * MIB, 'not ready upload-not-measured'],
    ['dist/.gitkeep', '', undefined, 'ready'],
  ])('of sent files, with %s as %j of size %s', async (file, text, size, expected) => {
    const sizes = size && { [`./${file}`]: size };
    expect(await verdict({ files: project({}, { [file]: text }), sizes })).toBe(expected);
  });

  test.each([
    ['base64', 'not ready upload-too-large'],
    ['utf8', 'not ready upload-not-measured'],
  ])('of bytes that were sent as %s', async (encoding, expected) => {
    const limit = init({ user: { max_bytes_per_msg: 100_000 } });
    const data = { 'dist/data': noise(90_000).toString(encoding) };
    expect(await verdict({ files: project({}, { ...limit, ...data }) })).toBe(expected);
  });
});

describe('a setting that the upload drops', () => {
  test.each([
    [{ contract: { round_limits: { exec_timeout: 9 } } }, true],
    [{ contract: { log: { max_file_count: 2 } } }, true],
    [{ mesh: { peer_discovery: { enabled: false } } }, true],
    [{ user: { max_connections: 5 } }, true],
    [{ node: { history: 'full' } }, true],
    [{ log: { loggers: ['file'] } }, true],
    [{ user: { port: 8081 } }, false],
    [{ contract: { run_as: '1:1' } }, false],
  ])('%j is not ready; hp.cfg.init mends it: %s', async (config, isMended) => {
    const { ready, findings } = await check({ files: project(config), plan: { nodes: 5 } });
    const fix = expect.stringMatching(isMended ? /hp\.cfg\.init/ : /^Remove/);
    expect([ready, findings]).toMatchObject([
      false,
      [{ rule: 'override-ignored', severity: 'high', fix }],
    ]);
    expect(findings[0].line).toBeGreaterThan(1);
    const withInit = await verdict({ files: project(config, init(config)) });
    expect(withInit).toBe(isMended ? 'ready' : 'not ready override-ignored');
  });

  test('is none of those that it applies', async () => {
    const contract = {
      version: '2',
      environment: { log: 'a' },
      max_input_ledger_offset: 5,
      consensus: { roundtime: 4000, stage_slice: 20, threshold: 66 },
      round_limits: { user_input_bytes: 9, proc_mem_bytes: 0 },
    };
    expect(await verdict({ files: project({ contract, mesh: { known_peers: ['a:1'] } }) })).toBe(
      'ready',
    );
  });

  test.each(['{', '[]', '', '{"contract":{"roundtime":9}}', '{"contract":{"execute":"no"}}'])(
    'cannot be mended by an hp.cfg.init of %j',
    async (text) => {
      expect(await verdict({ files: project({}, { 'hp.cfg.init': text }) })).toBe(
        'not ready init-malformed',
      );
    },
  );
});

test('a secret in hp.cfg.init is not ready, and is not repeated', async () => {
  const key = '3f9a1c7e'.repeat(8);
  const files = project(
    {},
    init({ contract: { environment: { WALLET_PRIVATE_KEY: `0x${key}` } } }),
  );
  const result = await check({ files });
  expect(result).toMatchObject({
    ready: false,
    findings: [{ rule: 'secret-in-state', file: 'hp.cfg.init' }],
  });
  expect(JSON.stringify(result)).not.toContain(key);
});

test('a threshold in hp.cfg.init counts where the override sets none', async () => {
  const files = project({}, init({ contract: { consensus: { threshold: 66 } } }));
  expect(await check({ files, plan: { nodes: 3 } })).toMatchObject({ quorum: { threshold: 66 } });
});

describe('what is public', () => {
  const modeOf = (mode) => ({ contract: { consensus: { mode } } });
  const joining = { 'dist/index.js': 'new everpocket.ClusterContext(evernode);' };

  test.each([
    [modeOf('private'), {}, 'ready'],
    [modeOf('private'), init(modeOf('public')), 'ready'],
    [modeOf('public'), {}, 'ready public-consensus'],
    [{}, init(modeOf('public')), 'ready public-consensus'],
    [{}, joining, 'ready public-consensus'],
    [modeOf('private'), joining, 'ready private-blocks-joining'],
    [{ contract: { npl: { mode: 'public' } } }, {}, 'ready public-npl'],
  ])('with %j and %j: %s', async (config, files, expected) => {
    expect(await verdict({ files: project(config, files) })).toBe(expected);
  });

  test('is said in words', async () => {
    const { findings } = await check({ files: project(modeOf('public')) });
    expect(findings[0].why).toMatch(/Any key can query every user's inputs and outputs/);
    expect((await check({ files: project() })).summary).toMatch(/sets no consensus mode.* public/);
  });
});
