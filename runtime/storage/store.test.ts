import fs from 'node:fs';
import path from 'node:path';
import { afterAll, expect, jest, test } from '@jest/globals';
import fc from 'fast-check';
import { TestNode } from '../testing.js';
import { numberKey, Store } from './store.js';

const log = jest.spyOn(console, 'error').mockImplementation(() => undefined);
afterAll(() => log.mockRestore());

function reopen(files, store) {
  for (const [file, text] of store?.pages.changes() ?? []) {
    if (text === null) files.delete(file);
    else files.set(file, text);
  }
  return new Store((file) => files.get(file));
}

test('a collection acts as a sorted map, through commits, rollbacks and reopenings', () => {
  const key = fc.oneof(fc.nat(150).map(String), fc.constantFrom('', '__proto__', 'é', '1/', '\0'));
  // Large values split pages early, so that short runs make deep trees.
  const change = fc.tuple(key, fc.option(fc.constantFrom(0, 10, 6000, 17_000), { freq: 3 }));
  const input = fc.record({
    changes: fc.array(change, { maxLength: 40, size: 'max' }),
    isKept: fc.constantFrom(true, true, true, false),
    range: fc.record({ prefix: fc.constantFrom('', '1', '14'), after: key, limit: fc.nat(9) }),
  });
  const property = fc.property(fc.array(input, { maxLength: 25, size: 'max' }), (inputs) => {
    const files = new Map();
    let store = reopen(files);
    let model = new Map();
    for (const { changes, isKept, range } of inputs) {
      const draft = new Map(model);
      for (const [name, size] of changes) {
        if (size === null) {
          store.collection('c').delete(name);
          draft.delete(name);
        } else {
          store.collection('c').set(name, 'x'.repeat(size));
          draft.set(name, size);
        }
      }
      store.end(isKept);
      if (isKept) model = draft;
      store = reopen(files, store);

      const collection = store.collection('c');
      const keys = [...model.keys()].sort();
      const sizes = (entries) => entries.map(([name, value]) => [name, value.length]);
      const entriesOf = (names) => names.map((name) => [name, model.get(name)]);
      const inRange = keys.filter((name) => name.startsWith(range.prefix) && name > range.after);
      expect(sizes(collection.list())).toEqual(entriesOf(keys));
      expect(sizes(collection.list(range))).toEqual(entriesOf(inRange.slice(0, range.limit)));
      expect(collection.rank(range.after)).toBe(keys.filter((name) => name < range.after).length);
      expect(collection.size).toBe(keys.length);
    }
    store.collection('c').clear();
    store.end(true);
    expect([reopen(files, store).bytes, files.size]).toEqual([0, 1 - Number(files.size === 0)]);
  });
  fc.assert(property, { seed: 1, numRuns: 8 });
});

test('a key among 5,000 is three pages away, and opening the store reads none', () => {
  const files = new Map();
  const full = reopen(files);
  for (let at = 0; at < 5000; at++) full.collection('c').set(numberKey((at * 7919) % 5000), at);
  full.end(true);
  reopen(files, full);
  const read = [];
  const store = new Store((file) => (read.push(file), files.get(file)));
  expect([store.collection('c').size, read.length]).toEqual([5000, 1]);
  expect(store.collection('c').rank(numberKey(4321))).toBe(4321);
  store.collection('c').set(numberKey(4321), -1);
  store.end(true);
  expect(read.length).toBeLessThanOrEqual(4);
  expect(store.pages.changes()).toHaveLength(2);
});

const MOVE = { cmd: 'move' };
const contract = {
  version: 1,
  initialState: () => ({ moves: 0 }),
  commands: {
    move: {
      run({ state, store }) {
        state.moves += 1;
        for (const name of ['a', 'b']) {
          if (!store.collection(name).has('k')) store.collection(name).set('k', { count: 0 });
          store.collection(name).get('k').count += 1;
        }
      },
    },
    sneak: { readOnly: true, run: ({ store }) => void (store.collection('a').get('k').count = 9) },
    counts: {
      readOnly: true,
      run: ({ state, store }) => ({
        counts: [state.moves, ...['a', 'b'].map((name) => store.collection(name).get('k').count)],
      }),
    },
  },
};
const countsOf = async (node) => (await node.read('ann', { cmd: 'counts' })).counts;

test.each([0, 1, 2, 3, 4])(
  'a crash in write %i leaves all of a ledger or none',
  async (crashAt) => {
    const node = new TestNode({ contract, settings: {} });
    await node.send('ann', MOVE);
    const { writeFileSync } = fs;
    let writes = 0;
    const crash = jest.spyOn(fs, 'writeFileSync').mockImplementation((file, content) => {
      if (writes++ < crashAt) return writeFileSync(file, content);
      writeFileSync(file, content.slice(0, 5));
      throw new Error('power cut');
    });
    const { ok } = await node.send('ann', MOVE).finally(() => crash.mockRestore());
    expect(ok).toBe(crashAt > 0);
    expect(await countsOf(node)).toEqual(Array(3).fill(ok ? 2 : 1));
    await node.send('ann', MOVE);
    expect(await countsOf(node)).toEqual(Array(3).fill(ok ? 3 : 2));
    expect(fs.readdirSync(node.folder).sort()).toEqual(['ledger.json', 'state.json', 'store']);
    node.close();
  },
);

test.each(['index.json', '1.json'])('a lost store/%s is never taken for empty', async (file) => {
  const node = new TestNode({ contract, settings: {} });
  await node.send('ann', MOVE);
  expect((await node.send('ann', { cmd: 'sneak' })).code).toBe('internal-error');
  fs.rmSync(path.join(node.folder, 'store', file));
  expect((await node.send('ann', MOVE)).code).toBe('state-unreadable');
  node.close();
});
