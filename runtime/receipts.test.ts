import { afterEach, expect, test } from '@jest/globals';
import { ensure } from './errors.js';
import { integer, optional } from './fields.js';
import { earlierReply, keepReceipt, MAX_RECEIPT_BYTES, MAX_RECEIPTS, nextSeq } from './receipts.js';
import { Store } from './storage/store.js';
import { TestNode } from './testing.js';

const contract = {
  version: 1,
  initialState: () => ({ total: 0 }),
  commands: {
    add: {
      fields: { by: optional(integer(1), 1), from: optional(integer(0), 0) },
      run({ state }, { by, from }) {
        ensure(state.total >= from, 'too-soon', 'Not yet.');
        return { total: (state.total += by) };
      },
    },
  },
};

let node;
const start = () => (node = new TestNode({ contract, settings: {} }));
afterEach(() => node?.close());
const add = (fields) => ({ cmd: 'add', ...fields });
const total = () => node.inspect().state.total;

test.each([{ seq: 1 }, { requestId: 'r' }, { requestId: 0 }])('%j runs once', async (label) => {
  const pair = ['ann', add({ by: 2, ...label })];
  const [first, second] = await start().round([pair, pair]);
  const reordered = await node.send('ann', { ...label, by: 2, cmd: 'add' });
  expect([second, reordered, total()]).toEqual([first, first, 2]);
  expect((await node.send('bob', pair[1])).total).toBe(4);
});

test('a label on other fields, or no label, is another request', async () => {
  const inputs = [{ requestId: 'r' }, { requestId: 'r', by: 2 }, {}, {}];
  await start().round(inputs.map((fields) => ['ann', add(fields)]));
  expect(total()).toBe(5);
});

test('a number is for one request, in any order, and cannot run ahead of the ledger', async () => {
  const inputs = [
    { seq: 5 },
    { seq: 5, by: 2 },
    { seq: '4' },
    { seq: 4 },
    { seq: 2001 },
    { seq: 1.5 },
  ];
  const replies = await start().round(inputs.map((fields) => ['ann', add(fields)]));
  expect(replies.map((reply) => reply.code ?? reply.total)).toEqual([
    1,
    'seq-taken',
    2,
    2,
    'seq-too-high',
    'invalid-field',
  ]);
});

test('a refusal is final, so that a late copy cannot succeed', async () => {
  const early = add({ seq: 1, from: 1 });
  const refusal = await start().send('ann', early);
  await node.send('bob', add());
  expect([await node.send('ann', early), total()]).toEqual([refusal, 1]);
});

test('a reply can be fetched later, by its owner alone', async () => {
  const reply = await start().send('ann', add({ seq: 7, requestId: 'r' }));
  const ask = (user, fields) => node.read(user, { cmd: 'reply-to', ...fields });
  expect(await ask('ann', { seq: 7 })).toMatchObject({ status: 'done', reply });
  expect(await ask('ann', { label: 'r' })).toMatchObject({ status: 'done', reply });
  expect((await ask('bob', { seq: 7 })).status).toBe('not-run');
});

test('a number whose receipt is gone is refused, and never run again', async () => {
  const inputs = Array.from({ length: MAX_RECEIPTS + 1 }, (_, at) => ['ann', add({ seq: at + 1 })]);
  await start().round(inputs.slice(0, 200));
  await node.round(inputs.slice(200));
  expect(await node.round(inputs.slice(0, 2))).toMatchObject([
    { code: 'seq-too-old' },
    { ok: true, replyDropped: true },
  ]);
  expect(total()).toBe(inputs.length);
});

test('receipts are bounded, and a user who is dropped still cannot run one twice', () => {
  const store = new Store(() => undefined);
  const identity = { digest: 'd', seq: 9 };
  keepReceipt({ store, ledger: 1 }, 'ann', identity, { ok: true });
  // One record stands for a crowd's.
  const crowd = { ledger: 2, floor: 0, receipts: [{ digest: 'x'.repeat(MAX_RECEIPT_BYTES) }] };
  store.collection('~receipts').set('crowd', crowd);
  keepReceipt({ store, ledger: 2 }, 'crowd', identity, { ok: true });
  expect(store.bytes).toBeLessThan(MAX_RECEIPT_BYTES);
  const step = { store, ledger: 3 };
  expect(() => earlierReply(step, 'ann', identity)).toThrow(/no longer known/);
  expect(earlierReply(step, 'ann', { digest: 'e', seq: nextSeq(step, 'ann') })).toBeUndefined();
});
