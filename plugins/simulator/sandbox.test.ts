import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { tempFolder } from '../../test/cli.js';
import { startLoopback } from '../../test/loopback.js';
import { createCluster } from './index.js';
import {
  contract,
  FORCE_TERMINATE,
  kindsOf,
  markedLine,
  PING,
  run,
  valuesOf,
} from './test-support/contracts.js';

describe('the network', () => {
  let server;
  let host;
  beforeAll(async () => {
    server = await startLoopback(({ url }) =>
      url.pathname === '/hang' ? undefined : { count: server.requests.length },
    );
    ({ host } = new URL(server.url));
  });
  afterAll(() => server.close());

  test.each([
    ['fetch', (url) => `fetch('${url}')`],
    [
      'http',
      (url) => `new Promise((done, fail) => require('http').get('${url}', done).on('error', fail))`,
    ],
    [
      'an imported socket',
      (url) =>
        `import('node:net').then((net) => require('events').once(net.connect(${new URL(url).port}, '127.0.0.1'), 'connect'))`,
    ],
  ])(
    '%s is blocked, and the run is inconclusive even if the contract carries on',
    async (_, request) => {
      const before = server.requests.length;
      const report = await run(
        contract(`await send(await ${request(server.url)}.catch(() => 'offline'));`),
        { executor: 'process' },
      );
      expect([report.verdict, valuesOf(report.rounds[0])]).toEqual(['inconclusive', ['offline']]);
      expect(report.summary).toContain(`--allow-host ${host}`);
      expect(server.requests).toHaveLength(before);
    },
  );

  test('allowing one port allows no other', async () => {
    const other = await startLoopback(() => ({}));
    const source = contract(`await send(await fetch('${other.url}').catch(() => 'offline'));`);
    const report = await run(source, { allowHosts: [host] }).finally(() => other.close());
    expect([kindsOf(report), other.requests]).toEqual([['blocked'], []]);
  });

  test('an allowed host is asked once by each node, and named as the cause', async () => {
    const before = server.requests.length;
    const source = contract(
      `await send(await (await fetch('${server.url}')).json()); // here`,
      FORCE_TERMINATE,
    );
    const { divergence } = await run(source, { allowHosts: [host] });
    expect(divergence.causes).toMatchObject([{ source: 'network', line: markedLine(source) }]);
    expect(server.requests).toHaveLength(before + 3);
  });

  test('timers and NPL run while a socket is open', async () => {
    const source = contract(
      `const hanging = fetch('${server.url}/hang', { signal: AbortSignal.timeout(200) }).catch(({ name }) => name);
       let votes = 0;
       ctx.unl.onMessage(() => votes++);
       await ctx.unl.send('v');
       await send([await hanging, votes]);`,
      FORCE_TERMINATE,
    );
    const report = await run(source, { allowHosts: ['127.0.0.1'] });
    expect(valuesOf(report.rounds[0])).toEqual([['TimeoutError', 3]]);
  });
});

test.each([
  ['A child process', "require('child_process').execFileSync(process.execPath, ['-v'])"],
  ['A worker thread', "new (require('worker_threads').Worker)('', { eval: true })"],
  ['post_exec.sh', "fs.writeFileSync('post_exec.sh', '')"],
])('%s is blocked', async (what, call) => {
  const report = await run(contract(`try { ${call}; } catch {} await send(1);`));
  expect(report).toMatchObject({ verdict: 'inconclusive', summary: expect.stringContaining(what) });
});

test("files outside the node's folder can be neither read nor written", async () => {
  const file = path.join(tempFolder({ 'notes.txt': 'mine' }), 'notes.txt');
  const report = await run(
    contract(`
      const file = ${JSON.stringify(file)};
      await send(await fs.promises.readFile(file).catch(({ code }) => code));
      await send(await new Promise((done) => fs.writeFile(file, '', ({ code }) => done(code))));`),
  );
  expect([report.verdict, valuesOf(report.rounds[0])]).toEqual([
    'inconclusive',
    ['EACCES', 'EACCES'],
  ]);
  expect(readFileSync(file, 'utf8')).toBe('mine');
});

test.each([
  [
    'memory',
    'const kept = []; for (let i = 0; i < 40; i++) kept.push(new Array(1e6).fill(i)); for (;;);',
  ],
  ['16 MiB', 'for (;;) await send("x".repeat(1e6));'],
  ['256 MiB', "fs.writeFileSync('big', ''); fs.truncateSync('big', 3e8);"],
])('the limit on %s fails the run', async (text, body) => {
  const report = await run(contract(body), { nodes: 1, memoryMb: 200 });
  expect(report).toMatchObject({ verdict: 'failed', summary: expect.stringContaining(text) });
});

test('cancelling rejects the round, and removes the folder', async () => {
  const controller = new AbortController();
  const source = contract('if (ctx.readonly) await send(process.cwd()); else for (;;);');
  const cluster = await createCluster({ files: { 'index.js': source }, signal: controller.signal });
  const [folder] = valuesOf(await cluster.round({ ...PING, readonly: true }));
  expect(existsSync(folder)).toBe(true);

  const round = cluster.round();
  setImmediate(() => controller.abort(new Error('enough')));
  await expect(round).rejects.toThrow('enough');
  await cluster.close();
  expect(existsSync(folder)).toBe(false);
});
