import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { encodeSeed } from 'ripple-address-codec';
import { packagePath } from '../../../core/index.js';
import { run } from '../../../test/cli.js';
import { connect } from '../../../test/mcp.js';
import { describeNeeding, findProgram } from '../../../test/needs.js';
import { addressOf } from '../../hosts/test-support/onledger.js';
import { BASH, PROJECT, SETTINGS, USER_KEY, workplace } from '../test-support/run-steps.js';
import { generateCommands } from './generate.js';
import { quote } from './shell.js';

let mcp;
beforeAll(async () => (mcp = await connect()));
afterAll(() => mcp.close());

const generate = (args) => mcp.call('generate_deploy_commands', args);
const [A, B, C] = ['a', 'b', 'c'].map(addressOf);
const HOSTILE = ["my app'; : > owned #", '$(: > owned)`: > owned`"!*\\', 'a\n: > owned', '-rf'];

async function deploy(args, { files, env } = {}) {
  const place = workplace({ files: { ...PROJECT, ...files } });
  const result = await place.run((await generate(args)).steps, env);
  return { ...place, ...result, calls: place.events('command') };
}

async function runSteps(steps, { programs, env } = {}) {
  const place = workplace({ files: {}, programs });
  return { ...(await place.run(steps, env)), cwd: place.cwd, lines: place.lines() };
}

const linesOf = ({ calls }) => calls.map(({ command, args }) => [command, ...args].join(' '));
const pubkeyOf = (host) => `ed${Buffer.from(host).toString('hex')}`;

test.each([
  [{ mode: 'cluster', hosts: [A, B, A], nodes: 3 }, /need 3 different hosts.* names 2/],
  [{ mode: 'cluster', signers: 4 }, /4 signers do not fit/],
  [{ mode: 'cluster', signers: 2, method: 'one-per-host' }, /Only cluster-create/],
  [{ mode: 'cluster', nodes: 0 }, /nodes/],
  [{ mode: 'single', label: '../up' }, /label.*letters/],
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

test('the steps reach the caller whole, with nothing taken for a secret', async () => {
  const request = { mode: 'cluster', network: 'mainnet', script: 'index.js', moments: 24 };
  expect(await generate(request)).toEqual(generateCommands(request));
});

describeNeeding('shellcheck', findProgram('shellcheck'))('the scripts', () => {
  test('pass shellcheck', async () => {
    const cwd = packagePath('plugins', 'deploy', 'assets');
    const scripts = readdirSync(cwd).filter((name) => name.endsWith('.sh'));
    expect(await run('shellcheck', scripts, { cwd })).toEqual({ code: 0, stdout: '', stderr: '' });
  });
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
    expect(readdirSync(cwd)).toEqual(['dist', 'leases']);
  });

  test('single: leases one moment, uploads, and only then extends', async () => {
    const result = await deploy({ mode: 'single', host: A, network: 'Mainnet' });
    const [{ name }] = result.payments();
    expect([result.code, result.stderr]).toEqual([0, '']);
    expect(linesOf(result)).toEqual([
      `acquire ${A}`,
      `bundle dist ${pubkeyOf(A)} /usr/bin/node`,
      `deploy bundle/bundle.zip ${A}.example.com 26201`,
      `extend-instance ${A} ${name}`,
    ]);
    expect(result.calls[1]).toMatchObject({ override: SETTINGS, options: { a: 'index.js' } });
    expect(result.calls.map(({ network }) => network)).toEqual(Array(4).fill('mainnet'));
    expect(result.read('instances.txt')).toBe(`${A}:${name}\n`);
    expect(result.stdout).toContain(`Clients connect to wss://${A}.example.com:26201`);
  });

  test.each([
    ['private', 'by default', {}],
    [
      'public',
      'when the builder asks',
      { 'dist/hp.cfg.override': '\uFEFF{"contract":{"consensus":{"mode":"public"}}}' },
    ],
    ['public', 'for a contract that adds nodes', { 'dist/index.js': 'new evp.ClusterContext(e)' }],
  ])('consensus is %s %s, and hp.cfg.init is sent at acquire', async (mode, _, files) => {
    const init = { contract: { round_limits: { exec_timeout: 9000 } } };
    const options = { files: { ...files, 'hp.cfg.init': JSON.stringify(init) } };
    const { calls } = await deploy({ mode: 'single', host: A, moments: 1 }, options);
    const contract = { consensus: { mode }, npl: { mode: 'private' } };
    expect(calls).toMatchObject([{ init }, { override: { contract } }, { command: 'deploy' }]);
    expect(calls[0].init).toMatchObject({ contract });
  });

  test.each([
    ['given', '0.01', 30, { address: A, leaseAmount: '0.01' }],
    ['unknown', '0.1', 24, A],
  ])(
    'every moment is bought at a price that is %s and awkward',
    async (_, PRICE, moments, host) => {
      const result = await deploy({ mode: 'single', hosts: [host], moments }, { env: { PRICE } });
      expect([result.code, result.moments()]).toEqual([0, { [A]: moments }]);
    },
  );

  test.each([
    ['a script that the build did not write', { script: 'main.js' }, {}, /no dist\/main\.js/],
    ['a broken override', {}, { files: { 'dist/hp.cfg.override': '{' } }, /Cannot use dist\/hp/],
    ['a missing secret', {}, { env: { EV_TENANT_SECRET: '' } }, /read -rs EV_TENANT_SECRET/],
    [
      'a hosts file that repeats a host',
      { mode: 'cluster' },
      { files: { 'hosts.txt': `${A}\r\n${B}\r\n${A}` } },
      /must list 3/,
    ],
  ])('nothing is leased with %s', async (_, args, options, message) => {
    const { code, calls, stderr } = await deploy({ mode: 'single', host: A, ...args }, options);
    expect([code, calls, stderr]).toEqual([1, [], expect.stringMatching(message)]);
  });

  test('a step run in a fresh shell does not spend, as it would on mainnet', async () => {
    const { steps } = await generate({ mode: 'cluster', hosts: [A, B] });
    const place = workplace();
    for (const step of steps.filter((text) => /^\w+ /.test(text))) await place.run([step]);
    expect(place.lines()).toEqual([]);
  });

  test('a host that answers with a command is recorded, and gets no upload', async () => {
    const env = { DOMAIN: '$(: > owned)' };
    const { code, calls, cwd, read } = await deploy({ mode: 'single', host: A }, { env });
    expect([code, calls.length, read('instances.txt')]).toEqual([1, 1, expect.stringContaining(A)]);
    expect(readdirSync(cwd)).not.toContain('owned');
  });

  test('cluster-create: leads with a host of one slot, and keeps keys out of the log', async () => {
    const hosts = [{ address: A, availableInstances: 4 }, { address: B, availableInstances: 1 }, C];
    const result = await deploy({ mode: 'cluster', hosts, signers: 2 });
    expect([result.code, result.calls.map(({ command }) => command)]).toEqual([
      0,
      ['hostinfo', 'cluster-create'],
    ]);
    expect(result.calls[1].options).toEqual({
      a: 'index.js',
      m: '24',
      c: expect.any(String),
      'signer-count': '2',
    });
    expect(result.calls[1]).toMatchObject({
      init: { mesh: { peer_discovery: { enabled: false } } },
      override: { contract: { consensus: { threshold: 66, mode: 'private' } } },
    });
    expect(result.read('instances.txt').match(/^\w+/gm)).toEqual([B, A, C]);
    expect(result.stdout + result.disk()).not.toMatch(new RegExp(`${USER_KEY}|signer-seed`));
  });

  test('signers are not set up when the first host has room for two', async () => {
    const options = { env: { SLOTS: '11' } };
    const result = await deploy({ mode: 'cluster', hosts: [A, B], signers: 2 }, options);
    expect([result.code, linesOf(result)]).toEqual([1, ['hostinfo']]);
  });

  test('hosts with room for two are leased one by one, join in public, and end private', async () => {
    const text = Buffer.from(`\uFEFF${A}\r\n\r\n# ${A}\r\n "${B}", reliable\r${C}`, 'utf16le');
    const options = { files: { 'hosts.txt': text }, env: { SLOTS: '11' } };
    const result = await deploy({ mode: 'cluster', moments: 1 }, options);
    expect(linesOf(result)).toEqual([
      'hostinfo',
      ...[A, B, C].map((host) => `acquire ${host}`),
      `bundle dist ${pubkeyOf(A)} /usr/bin/node`,
      `deploy bundle/bundle.zip ${A}.example.com 26201`,
    ]);
    const [, first, , third, bundle] = result.calls;
    const peers = [A, B, C].map((host) => `${host}.example.com:22861`);
    expect(first.options.c).toMatch(/^[0-9a-f-]{36}$/);
    expect(first.init.contract.consensus.mode).toBe('public');
    expect(third).toMatchObject({
      options: first.options,
      init: { contract: { unl: [pubkeyOf(A)] }, mesh: { known_peers: [peers[0]] } },
    });
    expect(bundle.override).toEqual({
      contract: {
        consensus: { threshold: 66, mode: 'private' },
        npl: { mode: 'private' },
        unl: [B, C].map(pubkeyOf),
      },
      mesh: { known_peers: peers },
    });
  });

  test('extending takes each lease of the file once, however it was saved', async () => {
    const text = `\uFEFF${A}:one\r\n\r\n# ${B}:two\n${A}:one\n${C} : three`;
    const result = await deploy({ mode: 'extend' }, { files: { 'instances.txt': text } });
    expect(linesOf(result)).toEqual([`extend-instance ${A} one`, `extend-instance ${C} three`]);
  });
});

// The package is 5 MB under a licence of its own, so it is no dependency: .ci/run unpacks it.
const { HPDEVKIT_DIR } = process.env;

describeNeeding('hpdevkit 0.6.9 in HPDEVKIT_DIR', BASH && HPDEVKIT_DIR)('the real hpdevkit', () => {
  const env = { HPDEVKIT_DIR };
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
    const { code, stderr } = await runSteps(['hpdevkit logs'], { programs, env });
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
    const { code, stderr, lines, cwd } = await runSteps(steps, { programs, env });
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
