import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { run, tempFolder } from '../../test/cli.js';
import { connect } from '../../test/mcp.js';
import { simulate, startDev, userKey } from '../simulator/index.js';
import { BOB, CAROL } from './test-support/accounts.js';
import { startFunded, XAH } from './test-support/world.js';

const booksOf = (world, read = (request) => world.node.read('eve', request)) =>
  world.require('./src/runtime/money/export').exportBooks([read]);

function redeploy(world, text) {
  world.restore(tempFolder({ 'import.json': text }));
  world.node.ledger = 0;
}

test('a second deployment goes on from the books of the first, and pays nothing again', async () => {
  const world = await startFunded('streaming_payment');
  await world.node.skipTo(5000);
  const numbered = { destination: BOB, drops: XAH, seq: 5_000_001 };
  await world.send('ann', 'withdraw', numbered);
  await world.run();
  const to = world.keyOf('bob');
  const { startLedger } = await world.send('ann', 'create', {
    to,
    total: 1000,
    durationLedgers: 1000,
  });
  await world.send('ann', 'withdraw', { destination: CAROL, drops: 2 * XAH });
  world.xahau({ deposit: Array(120).fill({ drops: 1, user: 'cy' }) });
  await world.until(async () => (await world.balance('cy')) === 120);
  const books = await booksOf(world);
  await world.deposit(5, 'cy');

  redeploy(world, `\uFEFF${JSON.stringify(books)}`);
  expect(await world.balance('ann')).toBe(7 * XAH - 1000);
  expect((await world.send('ann', 'withdraw', numbered)).code).toBe('seq-too-old');
  expect((await world.send('bob', 'claim', { id: 1 })).drops).toBe(
    `${books.ledger + 2 - startLedger}`,
  );
  await world.run(14);
  expect(world.paid).toEqual([
    [BOB, XAH],
    [CAROL, 2 * XAH],
  ]);
  expect([await world.balance('cy'), world.readFile('import.json')]).toEqual([125, undefined]);
});

test.each([
  ['is cut short', (text) => text.slice(0, -9)],
  ['has no store', (text) => text.replace('"store"', '"shop"')],
  ['does not balance', (text) => text.replace('"held":"', '"held":"9')],
])('an import that %s stops the contract, and is kept', async (_, damage) => {
  const world = await startFunded();
  const text = damage(JSON.stringify(await booksOf(world)));
  redeploy(world, text);
  expect((await world.read('books')).code).toBe('state-unreadable');
  expect(world.readFile('import.json')).toBe(text);
});

test('books that change between pages are not exported', async () => {
  const world = await startFunded();
  const read = async (request) => {
    await world.send('ann', 'add-spare', { drops: 1 });
    return world.node.read('eve', request);
  };
  await expect(booksOf(world, read)).rejects.toThrow('kept changing');
});

test("the client saves a running cluster's books, and a new cluster begins with them", async () => {
  const mcp = await connect();
  const { files } = await mcp.call('generate_contract', { template: 'escrow' });
  await mcp.close();
  const money = {
    version: 2,
    hasUserAccounts: true,
    received: '9',
    held: '9',
    queued: '0',
    paid: '0',
  };
  const first = {
    ledger: 700,
    state: { version: 2, money },
    store: { balances: { [userKey('ann')]: '9' } },
  };
  const cwd = tempFolder(files);
  const dev = await startDev({ dir: cwd, nodes: 2, stateFiles: { 'import.json': first } });
  const args = [
    'client/export-books.js',
    'books.json',
    ...dev.urls.flatMap((url) => ['--url', url]),
  ];
  const exportOnce = () => run(process.execPath, args, { cwd });
  const results = [await exportOnce(), await exportOnce()];
  await dev.close();
  expect(results).toMatchObject([
    { code: 0 },
    { code: 2, stderr: expect.stringMatching(/exists/) },
  ]);

  const stateFiles = { 'import.json': readFileSync(path.join(cwd, 'books.json'), 'utf8') };
  const inputs = ['balance', 'whoami'].map((cmd) => ({ user: 'ann', data: { cmd } }));
  const { rounds } = await simulate({ files, stateFiles, executor: 'warm', rounds: [{ inputs }] });
  const [{ balance }, { ledger }] = rounds[0].outputs.map(({ data }) => data);
  expect([balance, ledger > first.ledger]).toEqual(['9', true]);
});
