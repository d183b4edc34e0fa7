import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { contract, input, markedLine, PING } from '../test-support/contracts.js';
import { BIN, cleanEnv, runCli, tempFolder } from '../../../test/cli.js';
import { describeNeeding } from '../../../test/needs.js';

const ECHO = contract(
  "if (user?.inputs.length) { console.log('\\x1b[2Jhello'); await send(ctx.unl.count()); }",
);
const scenario = (value) =>
  JSON.stringify({
    version: 1,
    nodes: 2,
    rounds: [{ name: 'ping', ...PING, expect: [input({ value })] }, { idle: 2 }],
  });

test("runs the project's scenario, saved with a BOM, and prints a table", async () => {
  const dir = tempFolder({ 'index.js': ECHO, 'scenario.json': `\uFEFF${scenario(2)}\r\n` });
  const { code, stdout } = await runCli(['simulate', dir, '--verbose']);
  expect(stdout).toMatch(
    /^round +ledger +node 1 +node 2 +outputs result\n1 +1 +A +A +1 +agreed +ping$/m,
  );
  expect(stdout).toContain('node 2 | �[2Jhello');
  expect(stdout).toContain('agreed: The nodes agreed on 3 ledger(s), which ran');
  expect(code).toBe(0);
  expect(readdirSync(dir).sort()).toEqual(['index.js', 'scenario.json']);
});

test('flags beat a named scenario, and a missed expectation exits with 1', async () => {
  const dir = tempFolder({ 'index.js': ECHO, 'other.json': scenario(2) });
  const args = ['simulate', '.', '--scenario', 'other.json', '--nodes', '3', '--format', 'json'];
  const { code, stdout } = await runCli(args, { cwd: dir });
  expect([code, JSON.parse(stdout).summary]).toEqual([
    1,
    expect.stringContaining('expected 2 at value, got 3'),
  ]);
});

test('with no scenario, a short search finds a fork and its line', async () => {
  const source = contract("fs.writeFileSync('at', String(Date.now())); // here");
  const { code, stdout } = await runCli(['simulate', tempFolder({ 'src/contract.js': source })]);
  expect(stdout).toContain('diverged: healed');
  expect(stdout).toContain(`src/contract.js:${markedLine(source)}  clock`);
  expect(code).toBe(1);
});

test('a throw that recurs is printed once, with its rounds', async () => {
  const files = { 'index.js': contract("throw new Error('no');") };
  const rounds = JSON.stringify({ nodes: 1, rounds: [PING, PING] });
  const { stdout } = await runCli(['simulate', tempFolder({ ...files, 'scenario.json': rounds })]);
  expect(stdout.match(/^ +round .* threw/gm)).toEqual(['  round 1, 2  threw']);
});

test.each([
  [['absent'], {}, 'absent does not exist'],
  [['.', '--nodes', 'many'], {}, 'whole number'],
  [['.', '--scenario', 'absent.json'], {}, 'absent.json does not exist'],
  [['.'], { 'scenario.json': '{"rounds": [],}' }, 'not valid JSON'],
  [['.'], { 'scenario.json': '{"version": 2, "rounds": [{}]}' }, 'version'],
  [
    ['.'],
    { 'scenario.json': '{"allowHosts": [], "rounds": [{}]}' },
    'Unrecognized key: "allowHosts"',
  ],
])('%j with %j exits with 2', async (args, files, text) => {
  const { code, stderr } = await runCli(['simulate', ...args], {
    cwd: tempFolder({ 'index.js': ECHO, ...files }),
  });
  expect([code, stderr]).toEqual([2, expect.stringContaining(text)]);
});

describeNeeding('/proc', existsSync('/proc/self/stat'))('nothing outlives the command', () => {
  const isAlive = (pid) => {
    try {
      return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    } catch {
      return false;
    }
  };

  const childrenOf = (pid) =>
    readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
  const BUSY = contract("fs.writeFileSync('busy', ''); for (;;);");

  async function untilBusy(temp, count) {
    const busy = () =>
      readdirSync(temp, { recursive: true }).filter((name) => path.basename(name) === 'busy');
    while (busy().length < count) await sleep(50);
  }

  test('nor a call that an MCP client cancels', async () => {
    const temp = tempFolder();
    const server = spawn(process.execPath, [BIN, '--plugin', 'simulator'], {
      cwd: temp,
      env: cleanEnv({ TMPDIR: temp, EVERNODE_MCP_SIMULATOR_TIMEOUT_MS: '1000000' }),
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    const send = (message) =>
      server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    try {
      const args = { files: { 'index.js': BUSY }, nodes: 1, rounds: [PING] };
      send({ id: 1, method: 'tools/call', params: { name: 'simulate_cluster', arguments: args } });
      await untilBusy(temp, 1);
      const pids = childrenOf(server.pid);
      expect(pids).toHaveLength(2);

      send({ method: 'notifications/cancelled', params: { requestId: 1 } });
      while (pids.some(isAlive)) await sleep(50);
      expect([readdirSync(temp), isAlive(server.pid)]).toEqual([[], true]);
    } finally {
      server.kill();
    }
  });

  test.each(['SIGINT', 'SIGTERM', 'SIGKILL'])('after %s', async (signal) => {
    const temp = tempFolder();
    const dir = tempFolder({
      'index.js': BUSY,
      'scenario.json': JSON.stringify({ rounds: [PING] }),
    });
    const args = [BIN, 'simulate', dir, '--nodes', '2', '--timeout-ms', '100000'];
    const child = spawn(process.execPath, args, {
      env: cleanEnv({ TMPDIR: temp }),
      stdio: 'ignore',
    });
    const ended = once(child, 'exit');
    await untilBusy(temp, 2);
    const pids = childrenOf(child.pid);
    expect(pids.filter(isAlive)).toHaveLength(3);

    child.kill(signal);
    await ended;
    // After SIGKILL it is the janitor that cleans up, a moment later.
    while (signal === 'SIGKILL' && pids.some(isAlive)) await sleep(50);
    expect([pids.filter(isAlive), readdirSync(temp)]).toEqual([[], []]);
  });
});
