import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { encodeSeed } from 'ripple-address-codec';
import { run } from '../../../test/cli.js';
import { connect } from '../../../test/mcp.js';
import { describeNeeding } from '../../../test/needs.js';
import { addressOf } from '../../hosts/test-support/onledger.js';
import { BASH, runSteps, USER_KEY } from '../test-support/run-steps.js';
import { quote } from './shell.js';

let mcp;
beforeAll(async () => (mcp = await connect()));
afterAll(() => mcp.close());

const generate = (args) => mcp.call('generate_deploy_commands', args);
const [A, B, C] = ['a', 'b', 'c'].map(addressOf);
const SETTINGS = { contract: { consensus: { threshold: 66 } } };
const PROJECT = { 'dist/hp.cfg.override': JSON.stringify(SETTINGS), 'dist/index.js': '' };
const HOSTILE = ["my app'; : > owned #", '$(: > owned)`: > owned`"!*\\', 'a\n: > owned', '-rf'];

async function deploy(args, { files, ...options } = {}) {
  const { steps } = await generate(args);
  const result = await runSteps(steps, { files: { ...PROJECT, ...files }, ...options });
  return { ...result, calls: result.lines.map((line) => JSON.parse(line)) };
}

const linesOf = ({ calls }) => calls.map(({ command, args }) => [command, ...args].join(' '));
const pubkeyOf = (host) => `ed${Buffer.from(host).toString('hex')}`;

test.each([
  [{ mode: 'cluster', hosts: [A, B, A], nodes: 3 }, /need 3 different hosts.* names 2/],
  [{ mode: 'cluster', signers: 4 }, /4 signers do not fit/],
  [{ mode: 'cluster', signers: 2, method: 'one-per-host' }, /Only cluster-create/],
  [{ mode: 'cluster', nodes: 0 }, /nodes/],
  [{ mode: 'single', host: '--help' }, /starts with "-"/],
  [{ mode: 'cluster', hosts: [`${A}\n${B}`] }, /line break/],
  [{ mode: 'local', instance_name: 'a\0b' }, /no command can take/],
])('refuses %j', (args, error) => expect(generate(args)).rejects.toThrow(error));

test('refuses a secret in place of a host, without repeating it', async () => {
  const host = encodeSeed(new Uint8Array(16).fill(7), 'ed25519');
  const error = await mcp.callForError('generate_deploy_commands', { mode: 'single', host });
  expect(error).toMatch(/looks like a secret/);
  expect(error).not.toContain(host);
});

test('warns of a mistyped address, and of what a cluster survives', async () => {
  const { notes } = await generate({ mode: 'cluster', hosts: `${A}\r\n${B}\r\n${C}x\r\n` });
  expect(notes.join('\n')).toMatch(/1 host address\(es\) are not valid/);
  expect(notes.join('\n')).toMatch(/3 node\(s\) survive 0 .* 80, and 1 at 66/);
});

test('gives the cluster manager no flag', async () => {
  const { steps, notes } = await generate({ mode: 'cluster-manager' });
  expect(steps.at(-1)).toBe('node client/cluster-manager.js');
  expect(notes.join()).toMatch(/Offledger.*no command/);
});

describeNeeding('bash', BASH)('in bash', () => {
  test('any text is one word', async () => {
    const text = fc.string({
      unit: fc.oneof(
        fc.constantFrom(...`'"\\$!\`\n\r\t *~{}#;=`),
        fc.string({ unit: 'grapheme', maxLength: 1 }),
      ),
    });
    const words = fc.sample(text, { seed: 7, numRuns: 500 });
    const { stdout } = await run(BASH, [], {
      input: `printf '%s\\0' ${words.map(quote).join(' ')}`,
    });
    expect(stdout.split('\0').slice(0, -1)).toEqual(words);
  });

  test.each(['local', 'single', 'cluster', 'cluster-manager', 'extend'])(
    'every step of %s is one valid line, and the network is set',
    async (mode) => {
      const [name] = HOSTILE;
      const hostile = {
        host: name,
        hosts: HOSTILE.slice(0, 2),
        instance_name: HOSTILE[2].replace('\n', mode === 'extend' ? '\t' : '\n'),
      };
      const variants = [{}, hostile, { ...hostile, method: 'one-per-host' }];
      const results = await Promise.all(variants.map((args) => generate({ mode, ...args })));
      for (const { steps } of results)
        expect(steps.join('\n')).toMatch(/^export \w*EV_NETWORK=testnet$/m);
      for (const step of new Set(results.flatMap(({ steps }) => steps))) {
        expect(step).not.toContain('\n');
        expect([step, await run(BASH, ['-n', '-c', step])]).toEqual([
          step,
          { code: 0, stdout: '', stderr: '' },
        ]);
      }
    },
  );

  test.each(HOSTILE)('the folder %j stays one word, and hpdevkit never sees it', async (name) => {
    const { steps } = await generate({ mode: 'local', instance_name: name });
    const hpdevkit = 'echo "$*" >> "$CALLS"; if [ "$1" = gen ]; then mkdir "$4"; fi';
    const { code, cwd, lines } = await runSteps(steps, { programs: { hpdevkit } });
    expect([code, readdirSync(cwd), readdirSync(path.join(cwd, name))]).toEqual([0, [name], []]);
    expect(lines[0]).toBe('gen nodejs starter-contract hpdevkit_starter');
  });

  test('a hostile host and instance name reach evdevkit as they are', async () => {
    const [host, instance_name] = HOSTILE;
    const { calls, cwd } = await deploy({ mode: 'extend', host, instance_name, moments: 5 });
    expect(calls).toMatchObject([{ args: [host, instance_name], options: { m: '5' } }]);
    expect(readdirSync(cwd)).toEqual(['dist']);
  });

  test('single: leases, bundles with the override and uploads, but does not extend', async () => {
    const result = await deploy({ mode: 'single', host: A, network: 'Mainnet' });
    expect(result.code).toBe(0);
    expect(linesOf(result)).toEqual([
      `acquire ${A}`,
      `bundle dist ${pubkeyOf(A)} /usr/bin/node`,
      `deploy bundle/bundle.zip ${A}.example.com 26201`,
    ]);
    expect(result.calls[1]).toMatchObject({ override: SETTINGS, options: { a: 'index.js' } });
    expect(result.read('instances.txt')).toBe(`${A}:NAME${A}\n`);
  });

  test('nothing is leased for a script that the build did not write', async () => {
    const args = { mode: 'single', host: A, script: 'main.js' };
    expect(await deploy(args)).toMatchObject({ code: 1, calls: [] });
    const { calls } = await deploy(args, { files: { 'dist/main.js': '' } });
    expect(calls[1].options).toEqual({ a: 'main.js' });
  });

  test('a step run by itself does not fall back on mainnet', async () => {
    const { steps } = await generate({ mode: 'single', host: A });
    const { lines } = await runSteps(steps.filter((step) => / acquire /.test(step)));
    expect(JSON.parse(lines[0]).network).toBe('testnet');
  });

  test.each([
    ['a failed acquire', { FAIL: 'acquire' }, 1],
    ['a failed upload', { FAIL: 'deploy' }, 3],
    ['a missing secret', { EV_TENANT_SECRET: '' }, 0],
    ['a host that answers with a command', { DOMAIN: '$(: > owned)' }, 2],
  ])('%s stops the steps', async (_, env, callCount) => {
    const { code, calls, cwd } = await deploy({ mode: 'single', host: A }, { env });
    expect([code, calls.length]).toEqual([1, callCount]);
    expect(readdirSync(cwd)).not.toContain('owned');
  });

  test('cluster-create: leads with a host of one slot, and keeps the key out of the log', async () => {
    const hosts = [{ address: A, availableInstances: 4 }, { address: B, availableInstances: 1 }, C];
    const result = await deploy({ mode: 'cluster', hosts, signers: 2 });
    expect(linesOf(result)).toEqual(['hostinfo', 'cluster-create 3 dist /usr/bin/node hosts.txt']);
    expect(result.calls[1]).toMatchObject({
      options: { a: 'index.js', m: '24', recover: true, signerCount: '2' },
      init: { mesh: { peer_discovery: { enabled: false } } },
      override: SETTINGS,
    });
    expect(result.read('instances.txt')).toBe(
      [B, A, C].map((host) => `${host}:NAME${host}\n`).join(''),
    );
    expect(result.stdout + result.read('cluster.log')).not.toContain(USER_KEY);
  });

  test.each([
    ['the first host has room for two', `${A}\n${B}\n${C}\n`, ['hostinfo']],
    ['the hosts file repeats a host', `${A}\r\n${B}\r\n${A}`, []],
  ])('cluster-create is not reached when %s', async (_, text, expected) => {
    const options = { files: { 'hosts.txt': text }, env: { SLOTS: '11' } };
    const result = await deploy({ mode: 'cluster' }, options);
    expect([result.code, linesOf(result)]).toEqual([1, expected]);
  });

  test('hosts with room for two are leased one by one, and joined', async () => {
    const hosts = [A, B, C].map((address) => ({ address, availableInstances: 2 }));
    const result = await deploy({ mode: 'cluster', hosts });
    expect(linesOf(result)).toEqual([
      ...[A, B, C].map((host) => `acquire ${host}`),
      `bundle dist ${pubkeyOf(A)} /usr/bin/node`,
      `deploy bundle/bundle.zip ${A}.example.com 26201`,
    ]);
    const [first, , third, bundle] = result.calls;
    const peers = [A, B, C].map((host) => `${host}.example.com:22861`);
    expect(first.options.c).toMatch(/^[0-9a-f-]{36}$/);
    expect(third).toMatchObject({
      options: first.options,
      init: { contract: { unl: [pubkeyOf(A)] }, mesh: { known_peers: [peers[0]] } },
    });
    expect(bundle.override).toEqual({
      contract: { ...SETTINGS.contract, unl: [B, C].map(pubkeyOf) },
      mesh: { known_peers: peers },
    });
  });

  test('extending tries every lease, and names those that failed', async () => {
    const files = { 'instances.txt': `${A}:one\r\n\r\n${B}:two\n${C}:three` };
    const result = await deploy({ mode: 'extend' }, { files, env: { FAIL: B } });
    expect(result.calls.map(({ args }) => args[1])).toEqual(['one', 'two', 'three']);
    expect([result.code, result.read('failed.txt')]).toEqual([1, `${B}:two\n`]);
  });
});

// The package is 5 MB under a licence of its own, so it is no dependency: .ci/run unpacks it.
const { HPDEVKIT_DIR } = process.env;

describeNeeding('hpdevkit 0.6.9 in HPDEVKIT_DIR', BASH && HPDEVKIT_DIR)('the real hpdevkit', () => {
  // hpdevkit does all its work by calling docker, which here only records its arguments.
  const programs = {
    hpdevkit: 'exec node "$HPDEVKIT_DIR/index.js" "$@"',
    docker: `echo "$*" >> "$CALLS"
      case "$*" in
        inspect*) grep -q -e '^run .*--restart' "$CALLS" && echo '[{}]' ;;
        cp*codegen*) mkdir "$3" ;;
      esac`,
  };

  test('is version 0.6.9, and refuses what its grammar lacks', async () => {
    const { version } = JSON.parse(readFileSync(path.join(HPDEVKIT_DIR, 'package.json'), 'utf8'));
    const { code, stderr } = await runSteps(['hpdevkit logs'], { programs });
    expect([version, code, stderr]).toEqual([
      '0.6.9',
      1,
      expect.stringMatching(/missing required/),
    ]);
  });

  test.each([
    ['shop', 'shop'],
    [HOSTILE[0], 'hpdevkit_starter'],
  ])('understands every local step for %j', async (instance_name, generated) => {
    const { steps } = await generate({ mode: 'local', nodes: 5, instance_name });
    const { code, stderr, lines, cwd } = await runSteps(steps, { programs });
    expect([code, stderr, readdirSync(cwd)]).toEqual([0, '', [instance_name]]);
    const effects = [
      `nodejs starter-contract ${generated}`,
      'CLUSTER_SIZE=5 ',
      'cp dist ',
      'cluster start',
      'cluster status',
      'cluster logs 1',
      '-c cluster stop',
      'cluster destroy',
    ];
    expect(lines.join('\n')).toMatch(new RegExp(effects.join('[^]*')));
  });
});
