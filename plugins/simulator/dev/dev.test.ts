import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { BIN, cleanEnv, tempFolder } from '../../../test/cli.js';
import { simulate, startDev } from '../index.js';
import { markedLine } from '../test-support/contracts.js';
import { CLOCK_BUG, counter, devOn, until } from '../test-support/dev.js';
import { withinLimit } from './journal.js';

const MANUAL = { isManual: true };
const total = (dev) => Number(dev.readState('total'));

test('a save reloads the code and keeps the state; a broken one keeps the code too', async () => {
  const dev = await devOn({ 'index.js': counter() }, MANUAL);
  await dev.send('alice', '5');
  for (const [source, message] of [
    [counter('total = ;'), `index.js:${markedLine(counter())}: SyntaxError`],
    [`missing();\n${counter()}`, 'index.js:1: ReferenceError'],
    [counter("total *= require('./factor');"), './factor'],
  ]) {
    dev.save('index.js', source);
    await until(() => dev.view().loadError?.includes(message));
    await dev.send('alice', '1');
  }
  dev.save('factor.js', 'module.exports = 10;');
  await until(() => !dev.view().loadError);
  expect((await dev.send('alice', '1')).outputs).toEqual([
    { user: 'alice', data: { total: 90, text: '1' } },
  ]);
  expect(await dev.read('bob', '', 2)).toEqual({ total: 90 });
  dev.save('index.js', `require('fs').writeFileSync('loaded', 'yes');\n${counter()}`);
  await dev.reload();
});

test('trouble pauses at the last agreed ledger, and the fix runs the same input', async () => {
  const invariants =
    "// Small.\nexport const small = ({ read }) => Number(read('total') ?? 0) < 100;";
  const dev = await devOn({ 'index.js': counter(), 'invariants.js': invariants }, MANUAL);
  await dev.send('alice', '5');
  expect((await dev.send('alice', '500')).status).toBe('violated');
  expect(dev.view().trouble.causes).toMatchObject([{ file: 'invariants.js', line: 2 }]);
  await expect(dev.send('alice', '1')).rejects.toThrow('Ledger 2 did not close');
  await dev.resume();

  dev.save('index.js', counter(CLOCK_BUG));
  await dev.reload();
  expect((await dev.send('alice', '2')).status).toBe('diverged');
  expect([dev.view().ledger, total(dev)]).toEqual([1, 5]);
  const replay = await simulate({ dir: dev.dir, ...dev.scenario(), executor: 'warm' });
  expect(replay.verdict).toBe('diverged');
  dev.save('index.js', counter());
  await dev.reload();
  expect([(await dev.step()).ledger, total(dev)]).toEqual([2, 7]);
});

test('after skips, reverts and outages, its scenario replays to the same state', async () => {
  const source = counter(
    'total += ctx.lclSeqNo + ctx.timestamp + parseInt(ctx.lclHash.slice(0, 6), 16);',
  );
  const dev = await devOn({ 'index.js': source }, { ...MANUAL, nodes: 5 });
  await dev.send('alice', { key: '{{bob.publicKey}}' });
  const [kept, before] = [await dev.snapshot(), total(dev)];
  await dev.send('bob', '1');
  await dev.revert(kept);
  expect([dev.view().ledger, total(dev)]).toEqual([1, before]);
  await dev.service('feeds', [{ url: 'https://feed.example', body: 1 }]);
  expect((await dev.skip(1000)).ledger).toBe(1001);
  await dev.down(2);
  expect((await dev.step(3)).nodes).toEqual(['A', 'down', 'A', 'A', 'A']);
  await dev.down(3);
  await expect(dev.step()).rejects.toThrow('4 of 5 nodes must agree');
  await dev.up(3);
  const { outputs } = await dev.send('carol', Buffer.of(0xff, 0));

  const scenario = JSON.parse(JSON.stringify(dev.scenario()));
  const { rounds } = await simulate({ dir: dev.dir, ...scenario, executor: 'warm' });
  expect(rounds.at(-1).outputs).toEqual(outputs);
});

test('a scenario too long to run skips the middle of its idle stretches', () => {
  expect(withinLimit([{ idle: 5000 }])).toEqual([{ idle: 10 }, { skip: 4980, idle: 10 }]);
});

test('kept state outlives a restart, and a file that does not fit is left as it is', async () => {
  const stateDir = path.join(tempFolder(), 'kept');
  const invariants = `export const whole = ({ history }) => structuredClone(history.reverse()).reverse().every(({ ledger }, at) => ledger === at + 1);`;
  const first = await devOn(
    { 'index.js': counter(), 'invariants.js': invariants },
    { ...MANUAL, stateDir },
  );
  await first.send('alice', '5');
  await first.close();
  first.save('index.js', counter('total *= 2;'));
  const options = { ...MANUAL, stateDir, dir: first.dir };
  const second = await devOn({}, options);
  expect(await second.send('alice', '1')).toMatchObject({ ledger: 2, status: 'agreed' });
  expect([total(second), second.scenario().rounds.length]).toEqual([12, 2]);
  await second.close();

  const file = path.join(stateDir, 'dev-state.json');
  const text = readFileSync(file, 'utf8');
  await expect(startDev({ ...options, nodes: 4 })).rejects.toThrow('Pass --nodes 3');
  expect(readFileSync(file, 'utf8')).toBe(text);
  writeFileSync(file, text.replace('"version":1', '"version":2'));
  await expect(startDev(options)).rejects.toThrow('it has version 2');
});

test('the page answers only its own origin and host, and a port in use is named', async () => {
  const dev = await devOn({ 'index.js': counter() }, MANUAL);
  const statusOf = async (headers) => {
    const options = {
      method: 'POST',
      agent: false,
      headers: { 'content-type': 'application/json', ...headers },
    };
    const [response] = await once(
      http.request(`${dev.pageUrl}api/step`, options).end('{}'),
      'response',
    );
    return response.resume().statusCode;
  };
  for (const headers of [
    { origin: 'http://localhost:3000' },
    { host: 'evil.example' },
    { 'content-type': 'text/plain' },
  ])
    expect(await statusOf(headers)).toBe(403);
  expect([await statusOf({ origin: new URL(dev.pageUrl).origin }), dev.view().ledger]).toEqual([
    200, 1,
  ]);
  const port = Number(new URL(dev.urls[0]).port);
  await expect(startDev({ dir: dev.dir, port })).rejects.toThrow(
    `Port ${port}, for node 1, is in use`,
  );
});

test('the command takes typed controls, prints text as text, and leaves nothing after Ctrl-C', async () => {
  const [dir, TMPDIR] = [
    tempFolder({ 'index.js': counter("console.log('\\x1b[2J');") }),
    tempFolder(),
  ];
  const child = spawn(process.execPath, [BIN, 'dev', '.', '--port', '0'], {
    cwd: dir,
    env: cleanEnv({ TMPDIR }),
  });
  let told = '';
  child.stderr.on('data', (chunk) => (told += chunk));
  try {
    child.stdin.write('send alice 4\nskip many\nSAVE my run.json\n');
    await until(() => told.includes('Saved.') || child.exitCode !== null);
  } finally {
    child.kill('SIGINT');
  }
  expect(await once(child, 'close')).toEqual([0, null]);
  expect(told).toMatch(/^node 1 wss:\/\/127.0.0.1:\d+\n(?:node.*\n){2}page http:/);
  expect(told).toContain('to alice: {"total":4,"text":"4"}');
  expect(told).toContain('Use: skip <count>');
  expect(told).not.toContain('\x1b');
  expect(existsSync(path.join(dir, 'my run.json'))).toBe(true);
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith('evernode-sim'))).toEqual([]);
});

test('a node that lags keeps its old state and has no vote, until it is up', async () => {
  const dev = await devOn({ 'index.js': counter() }, { ...MANUAL, nodes: 5 });
  await dev.send('alice', '5');
  await dev.lag(1);
  await dev.send('alice', '1');
  await dev.reload();
  expect([await dev.read('bob', '', 1), await dev.read('bob', '')]).toEqual([
    { total: 5 },
    { total: 6 },
  ]);
  await dev.lag(2);
  await expect(dev.step()).rejects.toThrow('4 of 5 nodes must agree');
  await dev.up(1);
  expect((await dev.step()).status).toBe('agreed');
  expect(await dev.read('bob', '', 1)).toEqual({ total: 6 });
});
