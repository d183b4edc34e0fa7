import { expect, test } from '@jest/globals';
import { BOB, CAROL, CLUSTER } from './test-support/accounts.js';
import { XAH } from './test-support/local-cluster.js';
import { nodesUpTo, seededRandom } from './test-support/npl.js';
import { settlementFor, startCluster } from './test-support/start-cluster.js';

const SCHEDULES = Number(process.env.SETTLEMENT_SCHEDULES ?? 4);
const FAULTY_ROUNDS = 16;
const LIMIT = 6 * XAH;

const sum = (amounts) => amounts.reduce((total, amount) => total + Number(amount), 0);

function drawFaults(random, size) {
  const upTo = (most) => Math.floor(random() * (most + 1));
  const nodes = nodesUpTo(size);
  const deadLinks = random() < 0.3 ? nodes.map(() => `${1 + upTo(size)}>${1 + upTo(size)}`) : [];
  const lossRate = random() < 0.3 ? 0.2 : 0;
  const dropsSubmissions = random() < 0.3;
  const serverFaults = () => ({
    lag: upTo(2),
    isDown: random() < 0.07,
    isHanging: random() < 0.05,
    losesSubmitReplies: random() < 0.3,
    dropsSubmissions,
  });
  const badShare = (post) => ({ ...post, share: { ...post.share, TxnSignature: '00' } });
  return {
    down: size === 5 && random() < 0.25 ? [1 + upTo(size - 1)] : [],
    startsAt: Object.fromEntries(nodes.map((node) => [node, upTo(600)])),
    isLost: (from, to) => deadLinks.includes(`${from}>${to}`) || random() < lossRate,
    forge: random() < 0.2 ? { [1 + upTo(size - 1)]: badShare } : {},
    servers: Object.fromEntries(nodes.map((node) => [node, serverFaults()])),
    ledgers: upTo(2),
  };
}

test.each(nodesUpTo(SCHEDULES))(
  'schedule %i pays each payout once, or keeps it owed',
  async (seed) => {
    const random = seededRandom(seed);
    const size = seed % 2 === 0 ? 5 : 3;
    const cluster = await startCluster({ size, settings: { expiryLedgers: 6 } });
    const { ledger } = cluster;
    ledger.installGuardrail((await settlementFor({ limit_drops: LIMIT })).install);
    const amounts = [];
    let deposited = 100 * XAH;

    for (let round = 0; round < FAULTY_ROUNDS; round++) {
      if (round % 4 === 0) {
        // No two are equal, so an amount identifies its payout.
        amounts.push(Math.floor(1 + random() * 7) * XAH + round);
        cluster.queuePayout(random() < 0.5 ? BOB : CAROL, amounts.at(-1));
      }
      if (random() < 0.3) {
        cluster.deposit(round + 1);
        deposited += round + 1;
      }
      if (random() < 0.1) ledger.send({ TransactionType: 'AccountSet', Account: CLUSTER });
      await cluster.round(drawFaults(random, size));
    }
    await cluster.settle();
    await cluster.rounds(2, { ledgers: 10 });

    const allowed = amounts.filter((amount) => amount <= LIMIT);
    const delivered = ledger.payouts().filter(({ result }) => result === 'tesSUCCESS');
    expect(delivered.map(({ Amount }) => Number(Amount))).toEqual(allowed);
    expect(cluster.gainOf(BOB) + cluster.gainOf(CAROL)).toBe(sum(allowed));
    expect(cluster.unpaid.map(({ drops }) => Number(drops))).toEqual(
      amounts.filter((amount) => amount > LIMIT),
    );
    expect(cluster.state.money).toMatchObject({
      received: `${deposited}`,
      paid: `${sum(allowed)}`,
    });
  },
);
