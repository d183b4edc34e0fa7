import assert from 'node:assert/strict';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { hostileRounds, MONEY_TEMPLATES } from './test-support/money-inputs.js';
import { loadHarnesses, savedState } from './test-support/money-node.js';

const RUNS = Number(process.env.MONEY_RUNS ?? 40);
const OWN_SETTINGS = { subscription: { priceDrops: '70', periodLedgers: 3 } };

const harnesses = await loadHarnesses(MONEY_TEMPLATES);

const sum = (amounts) => amounts.reduce((total, amount) => total + BigInt(amount), 0n);

/** Books kept from the inputs and replies alone, to hold the contract's own against. */
class Auditor {
  deposits = new Map();
  /** The amount of every payout ever seen, by id. */
  payouts = new Map();
  /** Ids of the payouts that were paid or returned. */
  ended = new Set();
  paid = 0n;
  /** Escrows and proposals that have paid out. */
  finished = new Set();
  claimed = new Map();

  notePayout({ id, drops }) {
    assert.match(drops, /^[1-9]\d*$/);
    assert.equal(this.payouts.get(id) ?? drops, drops, `payout ${id} changed`);
    this.payouts.set(id, drops);
  }

  noteAccepted(user, message, reply) {
    const { cmd, id } = message;
    if (
      ['attest-deposit', 'mark-paid', 'assign', 'collect', 'set-recipients', 'init'].includes(cmd)
    ) {
      assert.equal(user, 'admin', `${user} may not ${cmd}`);
    }
    if (cmd === 'attest-deposit') {
      assert.ok(!this.deposits.has(message.txHash.toLowerCase()), 'a deposit counted twice');
      this.deposits.set(message.txHash.toLowerCase(), message.drops);
    }
    const payout = reply.payout ?? reply.settle;
    if (payout) {
      assert.ok(!this.payouts.has(payout.id), 'a payout id came twice');
      this.notePayout(payout);
    }
    if (cmd === 'mark-paid' || reply.status === 'returned') {
      assert.ok(!this.ended.has(id), `payout ${id} ended twice`);
      this.ended.add(id);
      if (cmd === 'mark-paid') this.paid += BigInt(this.payouts.get(id));
    }
    if (cmd === 'release' || cmd === 'refund' || reply.settle) {
      const row = reply.proposalId ?? id;
      assert.ok(!this.finished.has(row), `${row} paid out twice`);
      this.finished.add(row);
    }
    if (cmd === 'claim') this.claimed.set(id, sum([this.claimed.get(id) ?? 0, reply.drops]));
    if (reply.split)
      assert.equal(sum(reply.split.map(({ drops }) => drops)), BigInt(message.drops));
  }

  checkBooks({ money }) {
    for (const payout of money.payouts) this.notePayout(payout);
    const unpaid = [...this.payouts].filter(([id]) => !this.ended.has(id));
    const ids = unpaid.map(([id]) => id).sort((a, b) => a - b);
    assert.equal(String(money.payouts.map(({ id }) => id)), String(ids));

    const balances = Object.values(money.balances);
    for (const balance of balances) assert.match(balance, /^[1-9]\d*$/);
    const queued = sum(unpaid.map(([, drops]) => drops));
    assert.equal(sum(balances) + queued + this.paid, sum([...this.deposits.values()]));
  }

  /** Each escrow and stream is backed by exactly what it still owes, and has paid nothing early. */
  checkRows({ money, escrows, streams }, ledger) {
    const heldFor = (account) => BigInt(money.balances[account] ?? 0);
    for (const { id, status, amount } of escrows) {
      assert.equal(heldFor(`escrow:${id}`), status === 'open' ? BigInt(amount) : 0n);
    }
    for (const { id, status, total, startLedger, durationLedgers } of streams) {
      const claimed = this.claimed.get(id) ?? 0n;
      const elapsed = BigInt(Math.min(ledger - startLedger, durationLedgers));
      const vested = (BigInt(total) * elapsed) / BigInt(durationLedgers);
      assert.ok(claimed <= vested, `stream ${id} paid more than had vested`);
      const left = BigInt(total) - claimed;
      assert.equal(heldFor(`stream:${id}`), status === 'open' ? left : 0n);
    }
  }
}

async function play(node, rounds, accepted) {
  const auditor = new Auditor();
  for (const round of rounds) {
    const pairs = round.map(([user, message], at) => [
      user,
      typeof message === 'string' ? message : { ...message, requestId: `${node.ledger}/${at}` },
    ]);
    const replies = await node.round(pairs);
    assert.equal(replies.length, pairs.length);
    for (const [at, [user, message]] of pairs.entries()) {
      const reply = replies[at];
      assert.equal(reply.requestId, message.requestId);
      assert.notEqual(reply.code, 'internal-error', JSON.stringify(message));
      if (!reply.ok) continue;
      assert.equal(typeof message, 'object', `${message} was accepted`);
      auditor.noteAccepted(user, message, reply);
      accepted.add(message.cmd);
    }
    const state = savedState(node);
    auditor.checkBooks(state);
    auditor.checkRows(state, node.ledger);
  }
}

test.each([
  ['escrow', ['release', 'refund', 'withdraw', 'assign']],
  ['subscription', ['subscribe', 'collect']],
  ['payment_splitter', ['deposit']],
  ['streaming_payment', ['claim', 'cancel']],
  ['multisig_treasury', ['approve', 'revoke', 'propose-signers']],
])(
  '%s keeps its books, pays once and answers each input of a hostile sequence',
  async (template, mustReach) => {
    const fees = fc.constantFrom({}, { minPayoutDrops: '20', payoutFeeDrops: '12' });
    const accepted = new Set();
    const property = fc.asyncProperty(fees, hostileRounds(template), async (settings, rounds) => {
      const node = new harnesses[template].TestNode({ ...settings, ...OWN_SETTINGS[template] });
      await play(node, rounds, accepted).finally(() => node.close());
    });
    await fc.assert(property, { seed: 5, numRuns: RUNS, endOnFailure: true });

    // Sequences that were all refused would prove nothing.
    const ends = ['mark-paid', template === 'multisig_treasury' ? 'mark-failed' : 'retry-payout'];
    expect([...accepted]).toEqual(expect.arrayContaining([...mustReach, ...ends]));
    expect(Object.keys(Object.prototype)).toEqual([]);
  },
  300_000,
);
