import { expect, test } from '@jest/globals';
import { BOB, CLUSTER, PAYER } from './test-support/accounts.js';
import { LocalCluster, XAH } from './test-support/local-cluster.js';
import { requireFromProject, startCluster } from './test-support/start-cluster.js';

const TFPARTIAL_PAYMENT = 0x00020000;
const received = (cluster) => Number(cluster.state.money.received) - 100 * XAH;

/** Adds a payment of 7 XAH that never happened to a server's history. */
const inventDeposit = (method, result) => {
  if (method !== 'account_tx') return;
  const tx = { TransactionType: 'Payment', Account: PAYER, Destination: CLUSTER };
  result.transactions.push({
    tx: { ...tx, hash: 'F'.repeat(64), ledger_index: result.ledger_index_max },
    meta: { TransactionIndex: 900, TransactionResult: 'tesSUCCESS', delivered_amount: '7000000' },
    validated: true,
  });
};

test('a deposit counts once, and only after it is validated', async () => {
  const cluster = await startCluster();
  cluster.deposit(5 * XAH);
  await cluster.round();
  expect(received(cluster)).toBe(0);
  await cluster.rounds(4);
  expect(received(cluster)).toBe(5 * XAH);
});

test('only delivered XAH counts', async () => {
  const cluster = await startCluster();
  const token = { currency: 'EVR', issuer: BOB, value: '5' };
  cluster.deposit(900 * XAH, { Flags: TFPARTIAL_PAYMENT }, { delivered: '3' });
  cluster.deposit(0, { Amount: token });
  cluster.deposit(5 * XAH, {}, { result: 'tecPATH_DRY' });
  cluster.deposit(5 * XAH, { TransactionType: 'EscrowCreate' });
  cluster.ledger.send({ Account: CLUSTER, Destination: BOB, Amount: '11' });
  await cluster.rounds(3);
  expect(received(cluster)).toBe(3);
});

test.each([undefined, 'unavailable'])(
  'a deposit waits while its delivered amount is %s',
  async (amount) => {
    const cluster = await startCluster();
    cluster.deposit(5 * XAH);
    const tamper = (_, { transactions = [] }) => {
      for (const { meta } of transactions) meta.delivered_amount = amount;
    };
    await cluster.rounds(3, { servers: { all: { tamper } }, ledgers: 600 });
    expect(received(cluster)).toBe(0);
    await cluster.round();
    expect(received(cluster)).toBe(5 * XAH);
  },
);

test('an amount past 2^53 is exact', async () => {
  const cluster = await startCluster();
  cluster.deposit('9007199254740993');
  await cluster.rounds(2);
  expect(cluster.state.money.received).toBe(String(9007199254740993n + BigInt(100 * XAH)));
});

test('a memo that is a public key names the user', async () => {
  const cluster = await startCluster();
  const user = `ed${'ab'.repeat(32)}`;
  const memo = (text) => ({ Memo: { MemoData: Buffer.from(text).toString('hex') } });
  cluster.deposit(5 * XAH, {
    Memos: [{ Memo: {} }, memo('hello'), memo(`${user.toUpperCase()}\n`)],
  });
  await cluster.rounds(2);
  expect(cluster.state.money.balances[user]).toBe(String(5 * XAH));
});

test('a flood in one ledger is worked off over several rounds, with none lost', async () => {
  const cluster = await startCluster();
  for (let count = 0; count < 450; count++) cluster.deposit(1, {}, { result: 'tecPATH_DRY' });
  for (let count = 0; count < 120; count++) cluster.deposit(1);
  await cluster.rounds(3);
  expect(received(cluster)).toBe(50);
  await cluster.rounds(3);
  expect(received(cluster)).toBe(120);
});

test('a deposit waits until a quorum have reached its ledger', async () => {
  const cluster = await startCluster();
  cluster.ledger.close(10);
  cluster.deposit(5 * XAH);
  const servers = { 1: { lag: 0 }, 2: { lag: 2 }, 3: { lag: 7 } };
  await cluster.rounds(3, { servers });
  expect(received(cluster)).toBe(0);
  await cluster.round({ servers });
  expect([received(cluster), cluster.overruled]).toEqual([5 * XAH, 0]);
});

test('one lying server can neither invent a deposit nor hide one', async () => {
  const cluster = await startCluster();
  const hide = (method, result) => void (method === 'account_tx' && (result.transactions = []));
  await cluster.rounds(2, { servers: { 2: { tamper: inventDeposit } } });
  cluster.deposit(5 * XAH);
  await cluster.rounds(2, { servers: { 2: { tamper: hide } } });
  expect([received(cluster), cluster.overruled]).toEqual([5 * XAH, 0]);
});

// The limit that docs/settlement.md states.
test('a server that all nodes share can invent a deposit', async () => {
  const cluster = await startCluster();
  await cluster.round({ servers: { all: { tamper: inventDeposit } } });
  expect(received(cluster)).toBe(7 * XAH);
});

const edit = (name, change) => ({ tamper: (method, result) => method === name && change(result) });

test.each([
  ['connection reset', { isDown: true }],
  ['no reply in time', { isHanging: true }],
  ['lacks some of the ledgers', { historyFrom: 5015 }],
  ['behind the cluster', { lag: 9 }],
  ['on network 21337', edit('server_info', ({ info }) => (info.network_id = 21337))],
  ['no validated ledger', edit('account_info', (result) => (result.validated = false))],
  ['unvalidated', edit('account_tx', (result) => delete result.transactions[0].validated)],
  ['out of order', edit('account_tx', (result) => result.transactions.reverse())],
  ['tooBusy', edit('account_tx', (result) => (result.error = 'tooBusy'))],
])('nodes abstain on "%s", and catch up later', async (words, faults) => {
  const cluster = await startCluster();
  cluster.deposit(2 * XAH);
  cluster.deposit(3 * XAH);
  cluster.ledger.close(3);
  const before = structuredClone(cluster.state);
  await cluster.round({ servers: { 1: faults, 2: faults } });
  expect(cluster.state).toEqual(before);
  expect(cluster.logs.join()).toContain(words);
  await cluster.round({ servers: { 1: faults } });
  expect([received(cluster), cluster.overruled]).toEqual([5 * XAH, 0]);
});

test('an idle cluster changes state only to save its place, every 1000 ledgers', async () => {
  const cluster = await startCluster();
  const { cursor } = cluster.state.settlement;
  await cluster.rounds(3, { ledgers: 400 });
  expect(cluster.state.settlement.cursor).toEqual(cursor);
  await cluster.round();
  expect(cluster.state.settlement.cursor.ledger).toBe(cluster.ledger.index);
});

test.each([
  [null, '0'],
  [5001, '9'],
])('with startLedger %j, earlier deposits come to %s', async (startLedger, total) => {
  const cluster = new LocalCluster(requireFromProject, { settings: { startLedger } });
  cluster.deposit(9);
  cluster.ledger.send({ TransactionType: 'AccountSet', Account: CLUSTER });
  cluster.ledger.close(30);
  await cluster.rounds(3);
  expect(cluster.state).toMatchObject({ money: { received: total }, settlement: { sequence: 78 } });
});

test('a startLedger still to come survives a transaction of the account before it', async () => {
  const cluster = new LocalCluster(requireFromProject, { settings: { startLedger: 5010 } });
  await cluster.round();
  cluster.deposit(9);
  cluster.ledger.send({ TransactionType: 'AccountSet', Account: CLUSTER });
  cluster.ledger.close(10);
  cluster.deposit(4);
  await cluster.rounds(3);
  expect(cluster.state).toMatchObject({ money: { received: '4' }, settlement: { sequence: 78 } });
});

test('one node cannot move the start back to count old deposits', async () => {
  const cluster = new LocalCluster(requireFromProject);
  cluster.ledger.close(100);
  await cluster.round({ servers: { 1: { lag: 90 }, 2: { isDown: true } } });
  expect(cluster.state.settlement).toBeUndefined();
  await cluster.round({ servers: { 1: { lag: 90 } } });
  expect(cluster.state.settlement.cursor.ledger).toBe(cluster.ledger.index);
});

test.each([
  [{ account: '<YOUR_CLUSTER_ACCOUNT>' }, '"account" must be'],
  [{ account: `${CLUSTER.slice(0, -1)}r` }, '"account" must be'],
  [{ servers: ['wss://xahau.example'] }, '"servers" must be'],
  [{ maxFee: 1 }, '"maxFee" is not a setting'],
  [{ quorum: 4 }, 'there are 3 nodes'],
  [{ account: BOB }, `books are those of ${CLUSTER}`],
  [{ networkId: 21337 }, 'on network 21338'],
])('the settings %j stop settlement', async (settings, words) => {
  const cluster = new LocalCluster(requireFromProject, { settings });
  cluster.state = (await startCluster()).state;
  await expect(cluster.round()).rejects.toThrow(words);
});

test('settleByHand holds settlement back, and a payment attested meanwhile counts once', async () => {
  const cluster = new LocalCluster(requireFromProject, { settings: { startLedger: 5000 } });
  cluster.config.settleByHand = true;
  cluster.deposit(5);
  cluster.deposit(70);
  await cluster.rounds(2);
  expect(cluster.state.settlement).toBeUndefined();
  const txHash = cluster.ledger.history[0].tx.hash;
  cluster.money.attestDeposit(cluster.state, { txHash, drops: 5n });

  cluster.config.settleByHand = false;
  await cluster.rounds(2);
  expect(cluster.state.money.received).toBe('75');
});

test('settleByHand does not stop settlement that has begun', async () => {
  const cluster = await startCluster();
  cluster.config.settleByHand = true;
  cluster.deposit(5);
  await cluster.rounds(2);
  expect(received(cluster)).toBe(5);
});
