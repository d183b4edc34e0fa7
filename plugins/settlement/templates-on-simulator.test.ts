import { afterAll, afterEach, expect, test } from '@jest/globals';
import { connect } from '../../test/mcp.js';
import { userKey } from '../simulator/index.js';
import { MONEY_TEMPLATES } from './schema.js';
import { BOB, CAROL } from './test-support/accounts.js';
import { XAH } from './test-support/local-cluster.js';
import { deploy } from './test-support/simulated-cluster.js';

const AMOUNT = String(XAH);

const mcp = await connect();
let app;
afterEach(() => app?.close());
afterAll(() => mcp.close());

async function succeed(user, data) {
  const reply = await app.send(user, data);
  expect(reply).toMatchObject({ ok: true });
  return reply;
}

async function depositAs(user) {
  const { tag } = await succeed(user, { cmd: 'deposit-tag' });
  app.deposit(XAH, { DestinationTag: tag });
}

/** Each takes a deposit of 1 XAH, queues its payouts, and gives what Bob and Carol are due. */
const STORIES = {
  async escrow() {
    await depositAs('alice');
    await succeed('alice', { cmd: 'create', beneficiary: BOB, amount: AMOUNT, releaseLedger: 4 });
    await succeed('alice', { cmd: 'release', id: 1 });
    return [XAH, 0];
  },
  async subscription() {
    await depositAs('alice');
    await succeed('alice', { cmd: 'subscribe' });
    await succeed('admin', { cmd: 'collect', destination: BOB });
    return [XAH, 0];
  },
  async payment_splitter() {
    const recipients = [
      { addr: BOB, weight: 1 },
      { addr: CAROL, weight: 2 },
    ];
    await succeed('admin', { cmd: 'set-recipients', recipients });
    app.deposit(XAH);
    await app.round();
    return [333_333, 666_667];
  },
  async streaming_payment() {
    await depositAs('alice');
    await succeed('alice', { cmd: 'create', to: BOB, total: AMOUNT, durationLedgers: 1 });
    await succeed('alice', { cmd: 'claim', id: 1 });
    return [XAH, 0];
  },
  async multisig_treasury() {
    app.deposit(XAH);
    await succeed('admin', { cmd: 'init', signers: ['alice', 'dave'].map(userKey), threshold: 2 });
    await succeed('alice', { cmd: 'propose', destination: CAROL, drops: AMOUNT });
    await succeed('dave', { cmd: 'approve', id: 1 });
    return [0, XAH];
  },
};

test.each(MONEY_TEMPLATES)(
  '%s runs from deposit to payout',
  async (template) => {
    // The five share every module that ncc could trip on, and the code that takes a vote. So one
    // is built and runs on three nodes, and two nodes are enough for the others to disagree.
    const isBundled = template === 'escrow';
    app = await deploy(mcp, template, { isBundled, nodes: isBundled ? 3 : 2 });
    const due = await STORIES[template]();
    await app.settle();

    expect([app.gainOf(BOB), app.gainOf(CAROL)]).toEqual(due);
    expect(app.unpaid()).toEqual([]);
    expect(await app.read({ cmd: 'books' })).toMatchObject({ received: AMOUNT, paid: AMOUNT });
    expect(app.cluster.report()).toMatchObject({ verdict: 'agreed', problems: [] });
  },
  600_000,
);
