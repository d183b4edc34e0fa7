import { describe, expect, test } from '@jest/globals';
import { BOB, CAROL, CLUSTER, sha256, wallet } from './test-support/accounts.js';
import { XAH } from './test-support/local-cluster.js';
import { requireFromProject, settlementFor, startCluster } from './test-support/start-cluster.js';

const distinct = (values) => [...new Set(values)];
const submitted = (cluster, field) =>
  distinct(cluster.ledger.submissions.map(({ tx }) => tx[field]));
const results = (cluster) => cluster.ledger.payouts().map(({ result }) => result);

/** A cluster that has committed a payout of 5 XAH to Bob, and has not yet signed it. */
async function committed(options = {}) {
  const cluster = await startCluster(options);
  cluster.queuePayout(BOB, 5 * XAH);
  await cluster.round();
  return cluster;
}

async function expectPaidOnce(cluster, faults = {}) {
  await cluster.settle(faults);
  await cluster.rounds(2, { ledgers: 5 });
  expect(results(cluster)).toEqual(['tesSUCCESS']);
  expect([cluster.gainOf(BOB), cluster.unpaid]).toEqual([5 * XAH, []]);
}

test('a payment is in state a round before anything is signed', async () => {
  const cluster = await startCluster();
  cluster.queuePayout(BOB, 5 * XAH, 0);
  const shares = [];
  await cluster.round({ forge: { 1: (post) => void (post.share && shares.push(post.share)) } });
  const { payment } = cluster.state.settlement.inFlight;
  expect([shares, cluster.ledger.submissions]).toEqual([[], []]);
  expect(payment).toEqual({
    TransactionType: 'Payment',
    NetworkID: 21338,
    Account: CLUSTER,
    Destination: BOB,
    DestinationTag: 0,
    Amount: '5000000',
    InvoiceID: sha256('test-contract1').toString('hex').toUpperCase(),
    Sequence: 78,
    Fee: '40',
    LastLedgerSequence: cluster.ledger.index + 3,
    SigningPubKey: '',
  });

  await expectPaidOnce(cluster);
  const [onLedger] = cluster.ledger.payouts();
  expect(onLedger).toMatchObject(payment);
  expect(JSON.stringify(cluster.state.money.history)).toContain(onLedger.hash);
});

test('equal payouts go one at a time, two rounds each', async () => {
  const cluster = await startCluster();
  for (let count = 0; count < 3; count++) cluster.queuePayout(BOB, 5 * XAH);
  await cluster.rounds(7);
  expect([cluster.gainOf(BOB), cluster.unpaid]).toEqual([15 * XAH, []]);
  expect(submitted(cluster, 'Sequence')).toEqual([78, 79, 80]);
  // Each node assembles other shares, and all must be in the ledger's order.
  expect(cluster.ledger.submissions.map(({ result }) => result)).toEqual(
    Array(9).fill('tesSUCCESS'),
  );
});

describe('submission', () => {
  test('a lost reply changes nothing', async () => {
    const cluster = await committed();
    await expectPaidOnce(cluster, { servers: { all: { losesSubmitReplies: true } } });
    expect(cluster.logs.join()).toContain('may not have been submitted');
  });

  test('tesSUCCESS is not believed, and an expired payment keeps its Sequence', async () => {
    const cluster = await committed();
    await cluster.rounds(6, { servers: { all: { dropsSubmissions: true } } });
    expect(cluster.unpaid).toMatchObject([{ status: 'sending' }]);
    await expectPaidOnce(cluster);
    expect(submitted(cluster, 'LastLedgerSequence').length).toBeGreaterThan(1);
    expect(submitted(cluster, 'Sequence')).toEqual([78]);
  });

  test('payouts that expire again and again take turns, and each is paid once', async () => {
    const cluster = await committed();
    cluster.queuePayout(CAROL, 3);
    await cluster.rounds(14, { servers: { all: { dropsSubmissions: true } }, ledgers: 2 });
    expect(submitted(cluster, 'Destination')).toEqual([BOB, CAROL]);
    await cluster.settle();
    expect(results(cluster)).toEqual(['tesSUCCESS', 'tesSUCCESS']);
    expect([cluster.gainOf(BOB), cluster.gainOf(CAROL)]).toEqual([5 * XAH, 3]);
  });

  test('a payment validated in its very last ledger is not taken for expired', async () => {
    const cluster = await committed();
    const { LastLedgerSequence } = cluster.state.settlement.inFlight.payment;
    cluster.ledger.close(LastLedgerSequence - 1 - cluster.ledger.index);
    await expectPaidOnce(cluster);
    expect(submitted(cluster, 'LastLedgerSequence')).toEqual([LastLedgerSequence]);
  });

  test('a success is not sent again when servers leave out what it delivered', async () => {
    const tamper = (_, { transactions = [] }) => {
      for (const { meta } of transactions) delete meta.delivered_amount;
    };
    await expectPaidOnce(await committed(), { servers: { all: { tamper } } });
  });

  test('payouts wait for a signer list', async () => {
    const cluster = await startCluster();
    const account = cluster.ledger.accounts.get(CLUSTER);
    const { signerList } = account;
    account.signerList = undefined;
    cluster.queuePayout(BOB, 5 * XAH);
    await cluster.rounds(2);
    expect(cluster.logs.join()).toContain('has no signer list');
    account.signerList = signerList;
    await expectPaidOnce(cluster);
  });
});

describe('the Sequence', () => {
  test.each([
    [{ TransactionType: 'AccountSet' }, 79],
    [{ TransactionType: 'TicketCreate', TicketCount: 3 }, 82],
    [{ Destination: CAROL, Amount: '5000000' }, 79],
  ])('moves on when %j takes it', async (fields, next) => {
    const cluster = await committed();
    cluster.ledger.send({ Account: CLUSTER, ...fields });
    await expectPaidOnce(cluster);
    expect(cluster.ledger.payouts()[0].Sequence).toBe(next);
  });

  test('stays while no server shows what used it', async () => {
    const cluster = await committed();
    const tamper = (method, result) => void (method === 'account_tx' && (result.transactions = []));
    await cluster.rounds(4, { servers: { all: { tamper } }, ledgers: 3 });
    expect(cluster.logs.join()).toContain('does not show what used Sequence 78');
    await expectPaidOnce(cluster);
    expect(submitted(cluster, 'Sequence')).toEqual([78]);
  });

  test('holds even if every server lies that the payment expired', async () => {
    const cluster = await committed();
    const tamper = (method, result) => {
      if (method === 'account_tx') result.transactions = [];
      if (method === 'account_info') result.account_data.Sequence = 78;
    };
    await cluster.rounds(6, { servers: { all: { tamper } }, ledgers: 2 });
    expect(submitted(cluster, 'LastLedgerSequence').length).toBeGreaterThan(1);
    expect(cluster.gainOf(BOB)).toBe(5 * XAH);
  });
});

describe('a payout that cannot go stays owed, and the next one goes', () => {
  async function failure(cluster, destination, drops) {
    cluster.queuePayout(destination, drops);
    cluster.queuePayout(BOB, 5 * XAH);
    await cluster.settle();
    expect(cluster.gainOf(BOB)).toBe(5 * XAH);
    expect(cluster.unpaid).toMatchObject([{ id: 1, drops: String(drops), status: 'failed' }]);
    return cluster.unpaid[0].failure;
  }

  test('a tec result', async () => {
    const cluster = await startCluster();
    expect(await failure(cluster, wallet('new').address, 5)).toBe('tecNO_DST_INSUF_NATIVE');
  });

  test.each([
    [{ limit_drops: 5 * XAH }, 'over per-tx spend limit'],
    [{ dest: BOB }, 'destination not in policy'],
  ])('a guardrail with %j', async (args, words) => {
    const cluster = await startCluster();
    cluster.ledger.installGuardrail((await settlementFor(args)).install);
    expect(await failure(cluster, CAROL, 5 * XAH + 1)).toBe(`tecHOOK_REJECTED: ${words}`);
    expect(cluster.ledger.payouts().map(({ Fee }) => Fee)).toEqual(['440', '440']);
  });

  test('the account as its own payee', async () => {
    expect(await failure(await startCluster(), CLUSTER, 5)).toContain('temREDUNDANT');
  });

  test('account zero as the payee', async () => {
    const zero = 'rrrrrrrrrrrrrrrrrrrrrhoLvTp';
    expect(await failure(await startCluster(), zero, 5)).toContain('temDST_NEEDED');
  });

  test('a Hook whose fee outruns every quote: the payout gives way, and is paid later', async () => {
    const cluster = await committed();
    cluster.queuePayout(CAROL, 3);
    for (let round = 0; round < 16; round++) {
      cluster.ledger.accounts.get(BOB).hookFee += 100;
      await cluster.round();
    }
    expect(cluster.ledger.payouts()).toMatchObject([{ Destination: CAROL, Sequence: 78 }]);
    expect(cluster.unpaid).toMatchObject([{ id: 1, destination: BOB }]);
    await cluster.settle();
    expect([cluster.gainOf(BOB), cluster.gainOf(CAROL), cluster.unpaid]).toEqual([5 * XAH, 3, []]);
  });

  test("a payee's Hook that costs more than the cap", async () => {
    const cluster = await startCluster();
    cluster.ledger.accounts.get(CAROL).hookFee = 100_000;
    expect(await failure(cluster, CAROL, 5)).toBe('its fee of 100040 drops is over maxFeeDrops');
    expect(submitted(cluster, 'Destination')).toEqual([BOB]);
  });

  test('a Hook that grows dear in flight: the payout fails only once it has expired', async () => {
    const cluster = await committed();
    cluster.queuePayout(CAROL, 3);
    const { LastLedgerSequence } = cluster.state.settlement.inFlight.payment;
    cluster.ledger.accounts.get(BOB).hookFee = 100_000;
    await cluster.rounds(LastLedgerSequence - cluster.ledger.index);
    expect(cluster.unpaid[0].status).toBe('sending');
    await cluster.settle();
    expect(cluster.unpaid).toMatchObject([{ destination: BOB, status: 'failed' }]);
    expect(cluster.ledger.payouts()).toMatchObject([{ Destination: CAROL, Sequence: 78 }]);
  });
});

describe('the fee', () => {
  test.each([
    [10, '400'],
    [1_000_000, '100000'],
  ])('under a load of %i is %s', async (load, Fee) => {
    const cluster = await startCluster();
    cluster.ledger.load = load;
    cluster.queuePayout(BOB, 5 * XAH);
    await cluster.round();
    expect(cluster.state.settlement.inFlight.payment.Fee).toBe(Fee);
  });

  test.each([1, 99_999, 10 ** 12])('is not moved by one quote of %i', async (quote) => {
    const cluster = await startCluster();
    cluster.queuePayout(BOB, 5 * XAH);
    const tamper = (method, { drops }) => void (method === 'fee' && (drops.base_fee = `${quote}`));
    await cluster.round({ servers: { 3: { tamper } } });
    expect(cluster.state.settlement.inFlight.payment.Fee).toBe('40');
  });
});

describe('one faulty node of five', () => {
  const { signShare } = requireFromProject('./xahau/multisign');
  const withShare = (change) => (post) => ({ ...post, share: post.share && change(post.share) });
  const withReport = (fields) => (post) => ({ ...post, report: { ...post.report, ...fields } });
  const far = { ledger: 9e9, index: 0 };
  const nested = `${'['.repeat(50_000)}${']'.repeat(50_000)}`;

  test('is down', async () => expectPaidOnce(await committed({ size: 5 }), { down: [2] }));

  test.each([
    ['a wrong signature', withShare((share) => ({ ...share, TxnSignature: 'AB'.repeat(64) }))],
    ['a key that is no key', withShare((share) => ({ ...share, SigningPubKey: 'ED' }))],
    ['a share that is no share', withShare(() => ({ Account: ['r'] }))],
    ['a far height', withReport({ until: far, fees: { 1: 5 } })],
    ['a height of 0', withReport({ until: { ledger: 0, index: 0 } })],
    ['null events', withReport({ events: [null] })],
    ['a step that is no number', (post) => ({ ...post, step: { valueOf: 1, toString: 1 } })],
    ['a post for another round', (post) => ({ ...post, settlementOf: 0 })],
    ['no JSON', () => '{'],
    [
      'deep nesting',
      (post) =>
        JSON.stringify(
          withReport({ until: far, events: [{ ledger: 1, index: 0, x: 'X' }] })(post),
        ).replace('"X"', nested),
    ],
  ])('posts %s', async (_, forge) => {
    const cluster = await committed({ size: 5 });
    await expectPaidOnce(cluster, { forge: { 2: forge } });
    expect(distinct(cluster.ledger.submissions.map(({ result }) => result))).toEqual([
      'tesSUCCESS',
    ]);
  });

  test("signs well with an unlisted key, in its own name or another node's", async () => {
    const cluster = await committed({ size: 5 });
    const { payment } = cluster.state.settlement.inFlight;
    const stranger = wallet('stranger', 'ecdsa-secp256k1');
    const shares = [stranger.address, cluster.signers()[2]].map((address) =>
      signShare(payment, { ...stranger, address }),
    );
    await cluster.round({ forge: { 2: (post, to) => ({ ...post, share: shares[to % 2] }) } });
    expect(distinct(cluster.ledger.submissions.map(({ result }) => result))).toEqual([
      'tesSUCCESS',
    ]);
    await expectPaidOnce(cluster);
  });

  test('claims that an unsent payout was paid', async () => {
    const cluster = await committed({ size: 5 });
    const { InvoiceID: invoiceId } = cluster.state.settlement.inFlight.payment;
    const paid = { kind: 'spend', sequence: 78, nextSequence: 79, result: 'tesSUCCESS', invoiceId };
    const event = {
      ...paid,
      ledger: cluster.ledger.index,
      index: 0,
    };
    await cluster.round({ forge: { 2: withReport({ events: [event] }) } });
    expect(cluster.unpaid).toMatchObject([{ status: 'sending' }]);
    await expectPaidOnce(cluster);
  });
});
