import { afterAll, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { encode, encodeForSigning } from 'ripple-binary-codec';
import { sign } from 'ripple-keypairs';
import { connect } from '../../../test/mcp.js';
import { userKey } from '../../simulator/index.js';
import { contract, PING, valuesOf } from '../../simulator/test-support/contracts.js';
import { BOB, CAROL, CLUSTER, wallet } from '../test-support/accounts.js';
import { xahau } from './service.js';

const mcp = await connect({ plugins: ['simulator'] });
afterAll(() => mcp.close());

const site = { nodes: [{ privateKey: 'a' }], read: () => undefined, keyOf: userKey };
const service = await xahau.open(site, {
  account: CLUSTER,
  guardrail: { limitDrops: '5000000', destination: BOB },
});
const after = (...steps) =>
  steps.reduce((state, step) => service.apply(state, service.step.parse(step)), service.initial);
const ask = (state, method, params = {}, node = 1) =>
  service.answer(state, {
    node,
    url: new URL('https://xahau-test.net'),
    body: JSON.stringify({ method, params: [params] }),
  });
const historyOf = (state, node) =>
  ask(state, 'account_tx', { account: CLUSTER, forward: true }, node).body.result.transactions;
const DEPOSIT = { deposit: [{ drops: 9_000_000, user: 'alice' }] };

test('the tool gives a contract, its invariants and its scenario the same Xahau', async () => {
  const source =
    contract(`const body = JSON.stringify({ method: 'account_info', params: [{ account: '${CLUSTER}' }] });
    const { result } = await (await fetch('https://xahau-test.net', { method: 'POST', body })).json();
    await send(result.account_data.Balance);`);
  const invariants =
    'export const paysNobody = ({ services }) => services.xahau.payments.length === 0;';
  const { violation, problems, rounds } = await mcp.call('simulate_cluster', {
    files: { 'index.js': source, 'invariants.js': invariants },
    executor: 'warm',
    services: { xahau: { account: CLUSTER, drops: 2_000_000 } },
    rounds: [
      {
        ...PING,
        services: { xahau: DEPOSIT },
        expectServices: { xahau: { payments: [{ to: BOB }] } },
      },
      { ...PING, services: { xahau: { send: [{ Destination: BOB, Amount: 1_000_000 }] } } },
    ],
  });
  expect(valuesOf(rounds[0])).toEqual(['10999990']);
  expect(problems).toMatchObject([{ kind: 'expectation', round: 1 }]);
  expect(violation).toMatchObject({ invariant: 'paysNobody', round: 2 });
});

test('the guardrail, the reserve and a required tag each fail a payment, and take its fee', () => {
  const pay = (Destination, Amount) => ({ Destination, Amount });
  const state = after(
    { send: [pay(BOB, 2_500_000)] },
    DEPOSIT,
    { send: [pay(BOB, 5_000_001), pay(CAROL, 1_000_000), pay(BOB, 5), pay(BOB, 1_000_000)] },
    { fund: [{ account: BOB, requiresTag: true }], send: [pay(BOB, 1)] },
  );
  const { payments, balances } = service.view(state);
  expect(payments.map(({ result }) => result)).toEqual([
    ...['tecUNFUNDED_PAYMENT', 'tecHOOK_REJECTED', 'tecHOOK_REJECTED'],
    ...['tecNO_DST_INSUF_NATIVE', 'tesSUCCESS', 'tecDST_TAG_NEEDED'],
  ]);
  expect(balances[BOB]).toBe('1000000');
  expect(service.expectation.check(state, { payments: [], balances: { [BOB]: '1' } })).toHaveLength(
    2,
  );
});

test('the master key pays until it is disabled', () => {
  const { publicKey, privateKey } = wallet('cluster');
  const submit = (state) => {
    const { Sequence } = ask(state, 'account_info', { account: CLUSTER }).body.result.account_data;
    const tx = {
      TransactionType: 'Payment',
      NetworkID: 21338,
      Account: CLUSTER,
      Destination: BOB,
      Amount: '1000000',
      Fee: '410',
      Sequence,
      SigningPubKey: publicKey,
    };
    return ask(state, 'submit', {
      tx_blob: encode({ ...tx, TxnSignature: sign(encodeForSigning(tx), privateKey) }),
    });
  };
  const closed = service.close(service.initial, [submit(service.initial).effect], 1);
  expect(service.view(closed).balances[BOB]).toBe('1000000');
  const locked = after({ send: [{ TransactionType: 'AccountSet', SetFlag: 4 }] });
  expect(submit(locked).body.result.engine_result).toBe('tefMASTER_DISABLED');
});

test("a fault strikes its own node's server, until it is replaced", () => {
  const faulty = (fault) => after({ ...DEPOSIT, servers: [{ node: 2, ...fault }] });
  const honest = historyOf(after(DEPOSIT), 2);
  const last = (fault) => historyOf(faulty(fault), 2).at(-1);
  expect(historyOf(faulty({ lie: 'hide' }), 1)).toEqual(honest);
  expect(historyOf(after({ servers: [{ lie: 'hide' }] }, { ...DEPOSIT, servers: [] }), 2)).toEqual(
    honest,
  );
  expect(historyOf(faulty({ lag: 1 }), 2)).toEqual(honest.slice(0, -1));
  expect(historyOf(faulty({ keeps: 1 }), 2)).toEqual(honest.slice(-1));
  expect(last({ lie: 'inflate' }).meta.delivered_amount).toBe('9000000000');
  expect(last({ omit: ['delivered_amount'] }).meta).not.toHaveProperty('delivered_amount');
  expect(ask(faulty({ down: true }), 'ping', {}, 2)).toEqual({ fault: 'down' });
});

test('in every ledger, the history so far adds up to the balance, and is linked', () => {
  const drops = fc.integer({ min: 1, max: 6_000_000 });
  const step = fc.oneof(
    fc
      .record({ drops, type: fc.constantFrom('Payment', 'Remit') })
      .map((each) => ({ deposit: [each] })),
    drops.map((Amount) => ({ send: [{ Destination: BOB, Amount }] })),
  );
  const addsUp = (steps, lag) => {
    const state = after(...steps, { servers: [{ lag }] });
    let [balance, previous] = ['0', undefined];
    for (const { tx, meta } of historyOf(state, 1)) {
      const roots = meta.AffectedNodes.map(
        (node) => node.ModifiedNode ?? { FinalFields: node.CreatedNode.NewFields },
      );
      const root = roots.find(({ FinalFields }) => FinalFields.Account === CLUSTER);
      expect([root.PreviousFields?.Balance ?? '0', root.PreviousTxnID]).toEqual([
        balance,
        previous,
      ]);
      [balance, previous] = [root.FinalFields.Balance, tx.hash];
    }
    const { account_data } = ask(state, 'account_info', {
      account: CLUSTER,
      ledger_index: 'validated',
    }).body.result;
    expect(account_data).toMatchObject({ Balance: balance, PreviousTxnID: previous });
  };
  fc.assert(fc.property(fc.array(step, { maxLength: 12 }), fc.nat(8), addsUp), {
    seed: 1,
    numRuns: 30,
  });
});
