import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { connect } from '../../test/mcp.js';
import { userKey } from '../simulator/index.js';
import { BOB, CAROL, CLUSTER, wallet } from './test-support/accounts.js';
import { XAH } from './test-support/local-cluster.js';
import { deploy } from './test-support/simulated-cluster.js';

const NODES = [1, 2, 3];
// As evdevkit leaves it. The other nodes derive their keys.
const KEY_FILE = { path: `${CLUSTER}.key`, nodes: [3] };
const fileKey = wallet('from evdevkit', 'ecdsa-secp256k1');
const keyFileOf = ({ address, secret }) => ({ ...KEY_FILE, content: { account: address, secret } });

const mcp = await connect();
let app;

afterAll(() => mcp.close());

function useTreasury(nodes) {
  beforeAll(async () => {
    const privateFiles = [keyFileOf(fileKey)];
    app = await deploy(mcp, 'multisig_treasury', { nodes, isBundled: false, privateFiles });
    app.deposit(200 * XAH);
    await app.send('admin', { cmd: 'init', signers: [userKey('alice')], threshold: 1 });
  }, 600_000);
  afterEach(() => void (app.xahau.faults = {}));
  afterAll(() => app?.close());
}

const everyServer = (faults) => Object.fromEntries(NODES.map((node) => [node, faults]));
const propose = (destination, drops) =>
  app.send('alice', { cmd: 'propose', destination, drops: String(drops) });

/** No two tests pay the same amount, so it identifies the payout. */
const resultsOf = (drops) =>
  app.ledger
    .payouts()
    .filter(({ Amount }) => Amount === String(drops))
    .map(({ result }) => result);

function expectPaidOnce(drops, earlierResults = []) {
  expect(resultsOf(drops)).toEqual([...earlierResults, 'tesSUCCESS']);
  expect(app.unpaid()).toEqual([]);
}

describe('on three nodes', () => {
  useTreasury(3);

  test('each node has a key of its own, and none is in state', async () => {
    expect(new Set(app.signers).size).toBe(3);
    expect(app.signers[2]).toBe(fileKey.address);
    expect(String(app.cluster.readState('state.json'))).not.toContain(fileKey.secret);
    expect(await app.send('alice', { cmd: 'signer' })).toMatchObject({ ok: false });
    expect(await app.read({ cmd: 'settlement' })).toMatchObject({
      account: CLUSTER,
      inFlight: null,
    });
  });

  test('the admin can no longer attest a deposit', async () => {
    const attest = { cmd: 'attest-deposit', txHash: 'A'.repeat(64), drops: '5' };
    expect(await app.send('admin', attest)).toMatchObject({ code: 'forbidden' });
  });

  test('submit replies are lost, and the servers are at different heights', async () => {
    const lags = [0, 1, 9];
    app.ledger.close(10);
    app.xahau.faults = Object.fromEntries(
      NODES.map((node) => [node, { losesSubmitReplies: true, lag: lags[node - 1] }]),
    );
    await propose(BOB, 1);
    await app.settle();
    expectPaidOnce(1);
  });

  test('a transaction expires', async () => {
    app.xahau.faults = everyServer({ dropsSubmissions: true });
    await propose(BOB, 2);
    await app.round({ idle: 2 });
    app.ledger.close(30);
    app.xahau.faults = {};
    await app.settle();
    expectPaidOnce(2);
    const sent = app.ledger.submissions.map(({ tx }) => tx).filter(({ Amount }) => Amount === '2');
    expect(new Set(sent.map((tx) => tx.LastLedgerSequence)).size).toBe(2);
    expect(new Set(sent.map((tx) => tx.Sequence)).size).toBe(1);
  });

  test('a node gives a bad share', async () => {
    await propose(BOB, 4);
    await app.settle({ privateFiles: [keyFileOf(wallet('not on the list'))] });
    await app.round({ privateFiles: [keyFileOf(fileKey)] });
    expectPaidOnce(4);
    const results = app.ledger.submissions.map(({ result }) => result);
    expect(results).not.toContain('tefBAD_SIGNATURE');
  });

  test('a tec result keeps the payout owed until the admin retries it', async () => {
    app.ledger.accounts.get(CAROL).requiresTag = true;
    await propose(CAROL, 5);
    await app.settle();
    const [{ id, failure }] = app.unpaid();
    expect(failure).toBe('tecDST_TAG_NEEDED');

    app.ledger.accounts.get(CAROL).requiresTag = false;
    await app.send('admin', { cmd: 'retry-payout', id });
    await app.settle();
    expectPaidOnce(5, ['tecDST_TAG_NEEDED']);
  });

  test('the guardrail rejects a payout, and the admin returns it to the treasury', async () => {
    await propose(BOB, 51 * XAH);
    await app.settle();
    const [{ id, failure }] = app.unpaid();
    expect(failure).toBe('tecHOOK_REJECTED: over per-tx spend limit');

    await app.send('admin', { cmd: 'return-payout', id });
    expect([resultsOf(51 * XAH), app.unpaid()]).toEqual([['tecHOOK_REJECTED'], []]);
  });
});

// At the default threshold, a smaller cluster cannot do without any node.
describe('on five nodes', () => {
  useTreasury(5);

  test('a node is down', async () => {
    await propose(BOB, 3);
    await app.settle({ down: [2] });
    expectPaidOnce(3);
  });

  test('NPL messages are lost', async () => {
    await propose(BOB, 6);
    const stalled = await app.round({ nplLost: [{ to: 1 }, { to: 2 }] });
    expect([stalled.status, app.unpaid()]).toMatchObject(['agreed', [{ status: 'queued' }]]);
    const overruled = await app.round({ nplLost: [{ to: 3 }] });
    expect(overruled.effect).toBe('minority-overwritten');
    await app.settle();
    expectPaidOnce(6);
  });
});
