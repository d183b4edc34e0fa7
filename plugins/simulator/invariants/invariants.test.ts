import { expect, test } from '@jest/globals';
import { simulate, userKey } from '../index.js';
import { contract, EXECUTOR, input, PING, valuesOf } from '../test-support/contracts.js';
import { commands, SHIPS_ONCE, shop } from '../test-support/shop.js';

const run = (invariants, rounds, more = {}) =>
  simulate({
    files: { 'index.js': shop(), 'package.json': '{}', 'invariants.js': invariants, ...more },
    executor: EXECUTOR,
    rounds,
  });

test('a rule that returns false gives violated, in the round that broke it', async () => {
  const report = await run(
    `\uFEFF${SHIPS_ONCE}`,
    commands('order', 'pay', 'ship', 'ship', 'order'),
  );
  expect(report).toMatchObject({
    verdict: 'violated',
    violation: { invariant: 'shipsOnce', round: 4 },
    invariants: ['shipsOnce'],
  });
  expect(report.rounds.map(({ status }) => status).indexOf('violated')).toBe(3);
});

test('history is complete, with keys, parsed data and idle ledgers, and is each rule’s own', async () => {
  const invariants = `import { stop } from './lib/stop.mjs';
    export const a = ({ history }) => void history.reverse();
    export const b = ({ history, read }) => history.length < 3 || stop([history, read('no') ?? 'none', read('./db.json')]);`;
  const stop = 'export function stop(value) { throw new Error(JSON.stringify(value)); }';
  const rounds = [{ idle: 1, inputs: [input('{"cmd":"order"}')] }, { skip: 5 }];
  const { violation } = await run(invariants, rounds, { 'lib/stop.mjs': stop });
  const user = userKey('alice');
  expect(JSON.parse(violation.message)).toEqual([
    [
      { ledger: 1, inputs: [], outputs: [] },
      {
        ledger: 2,
        inputs: [{ user, data: { cmd: 'order' } }],
        outputs: [{ user, data: { id: 'order-1' } }],
      },
      { ledger: 8, inputs: [], outputs: [] },
    ],
    'none',
    expect.stringContaining('"next":2'),
  ]);
});

test('a restore puts the state back, and takes what it undid out of the history', async () => {
  const invariants = `export function a({ history, read, readBefore }) {
    const next = (text) => JSON.parse(text).next;
    if (!history.at(-1).isRestored) return;
    const marks = history.map(({ ledger, isDisturbed = false }) => [ledger, isDisturbed]);
    throw new Error(JSON.stringify([marks, next(readBefore('db.json')), next(read('db.json'))]));
  }`;
  const [order] = commands('order');
  const rounds = [order, { ...order, backUp: true }, order, { ...order, restore: true }];
  const { violation } = await run(invariants, rounds);
  expect(violation.message).toBe('[[[1,false],[4,true]],2,3]');
});

test('with no backup, a restore is a new deployment', async () => {
  const [order] = commands('order');
  const { rounds } = await run('export const a = () => true;', [
    order,
    { ...order, restore: true },
  ]);
  expect(rounds.map(({ outputs }) => outputs[0].data.id)).toEqual(['order-1', 'order-1']);
});

test('the file is no part of state, and runs under the sandbox', async () => {
  const invariants = `import { execSync } from 'node:child_process';
    import { writeFileSync } from 'node:fs';
    import assert from 'node:assert';
    export function isConfined() {
      assert.throws(() => execSync('true'), /blocked/);
      assert.throws(() => writeFileSync('note.txt', ''), { code: 'ERR_ACCESS_DENIED' });
    }`;
  const source = contract("await send(fs.existsSync('invariants.js'));");
  const report = await run(invariants, [PING], { 'index.js': source });
  expect([report.verdict, valuesOf(report.rounds[0])]).toEqual(['agreed', [false]]);
});

test.each([
  ['export function a( {', /could not be loaded/],
  ['export default () => false;', /exports no function by name/],
  ['export async function a() { return false; }', /a is async/],
  ['export const a = () => Promise.resolve(false);', /a returned a promise/],
  ['export const a = () => process.exit();', /its process ended/],
])('rules that cannot be run are an error, and never pass: %s', async (invariants, message) => {
  await expect(run(invariants, commands('order'))).rejects.toMatchObject({
    code: 'INVALID_INVARIANTS',
    message: expect.stringMatching(message),
  });
});
