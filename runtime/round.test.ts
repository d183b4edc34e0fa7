import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, describe, expect, jest, test } from '@jest/globals';
import { ensure } from './errors.js';
import { integer, text } from './fields.js';
import { addRow, closeRow, createTable, getRow } from './table.js';
import { keyOf, TestNode } from './testing.js';

const log = jest.spyOn(console, 'error').mockImplementation(() => undefined);
const nodes = [];
afterEach(() => nodes.splice(0).forEach((node) => node.close()));
afterAll(() => log.mockRestore());

const afterAdding = (then) => ({
  run({ state }) {
    state.items.push('half done');
    return then();
  },
});

const CONTRACT = {
  version: 1,
  initialState: () => ({ items: [] }),
  commands: {
    add: {
      fields: { item: text(100) },
      run: ({ state }, { item }) => ({ items: (state.items.push(item), state.items) }),
    },
    list: { readOnly: true, run: ({ state, ledger }) => ({ items: state.items, ledger }) },
    clear: { adminOnly: true, run: ({ state }) => void (state.items = []) },
    grow: {
      fields: { bytes: integer(1) },
      run: ({ state }, { bytes }) => void state.items.push('x'.repeat(bytes)),
    },
    refuse: afterAdding(() => ensure(false, 'no', 'No.')),
    crash: afterAdding(() => null.secretDetail),
    unsendable: afterAdding(() => ({ amount: 1n })),
    sneak: { ...afterAdding(() => ({})), readOnly: true },
  },
};

function start({ settings, contract, hooks } = {}) {
  const node = new TestNode({
    contract: { ...CONTRACT, ...contract },
    settings: { admin: keyOf('admin'), ...settings },
    hooks,
  });
  nodes.push(node);
  return node;
}

const add = (item) => ({ cmd: 'add', item });
const itemsOf = async (node) => (await node.read('ann', { cmd: 'list' })).items;
const fileIn = (node, name) => path.join(node.folder, name);
const snapshot = (node) =>
  readdirSync(node.folder).map((name) => [name, readFileSync(fileIn(node, name), 'utf8')]);

describe('an input', () => {
  test.each([
    ['null', 'invalid-input'],
    ['', 'invalid-input'],
    ['{"cmd":', 'invalid-input'],
    ['['.repeat(8000) + ']'.repeat(8000), 'invalid-input'],
    [`{"cmd":"add","item":"x","a":${'['.repeat(64)}${']'.repeat(64)}}`, 'invalid-input'],
    ['{"cmd":"constructor"}', 'unknown-command'],
    ['{"__proto__":{"cmd":"add","item":"x"}}', 'unknown-command'],
    [add('x'.repeat(17_000)), 'too-large'],
    [add({ toString: 1 }), 'invalid-field'],
    [{ cmd: 'refuse' }, 'no'],
    [{ cmd: 'crash' }, 'internal-error'],
    [{ cmd: 'unsendable' }, 'internal-error'],
    [{ cmd: 'sneak' }, 'internal-error'],
  ])('that is bad (%#) is undone, and the work around it is kept', async (bad, code) => {
    const node = start();
    const replies = await node.round([
      ['ann', add('a')],
      ['eve', bad],
      ['bob', add('b')],
    ]);
    expect(replies).toMatchObject([{ items: ['a'] }, { ok: false, code }, { items: ['a', 'b'] }]);
    expect(JSON.stringify(replies)).not.toContain('secretDetail');
    expect(await itemsOf(node)).toEqual(['a', 'b']);
  });

  test('has its ids echoed, whether it is applied or not', async () => {
    const ids = { id: 7, requestId: 'r' };
    const node = start();
    expect(
      await node.send('ann', `\uFEFF${JSON.stringify({ ...add('a'), ...ids })}\r\n`),
    ).toMatchObject({ ok: true, ...ids });
    expect(await node.send('ann', { cmd: 'nope', ...ids })).toMatchObject({
      ...ids,
      error: expect.stringContaining('whoami, add, list'),
    });
  });

  test("past a user's 200th in a round is refused, and other users' are not", async () => {
    const flood = Array(201).fill(['eve', { cmd: 'list' }]);
    const replies = await start().round([...flood, ['bob', add('b')]]);
    expect(replies.slice(199).map(({ code }) => code)).toEqual([
      undefined,
      'too-many-inputs',
      undefined,
    ]);
  });

  test('of a crowd is rationed when the state is large, and no user is left out', async () => {
    const node = start();
    const flood = Array.from({ length: 390 }, (_, n) => [`user ${n % 130}`, { cmd: 'none' }]);
    const rationed = async () =>
      (await node.round(flood)).flatMap(({ code }, n) => (code === 'too-many-inputs' ? n : []));
    expect(await rationed()).toEqual([]);
    await node.send('ann', { cmd: 'grow', bytes: 4_000_000 });
    expect(await rationed()).toEqual(Array.from({ length: 130 }, (_, n) => 260 + n));
  });

  test('is neither confirmed nor kept if the journal cannot be written', async () => {
    const node = start();
    await node.send('ann', add('a'));
    mkdirSync(fileIn(node, 'journal.tmp'));
    expect(await node.send('ann', add('b'))).toMatchObject({ ok: false });
    expect(await itemsOf(node)).toEqual(['a']);
  });
});

describe('code that could lose a change or fork', () => {
  const later = async ({ state }) => void state.items.push(await 'late');
  test.each([
    [{ contract: { commands: { later: { run: later } } } }, /"later" must be a plain function/],
    [{ contract: { afterInputs: later } }, /afterInputs must be a plain function/],
    [{ contract: { migrations: { 1: later } } }, /migration 1/],
    [{ contract: { witnesses: { w: { decide: later } } } }, /decide of "w"/],
    [{ contract: { prepare() {} } }, /witnesses/],
    [{ hooks: [{ name: 'old', run() {} }] }, /witnesses/],
    [{ contract: { commands: { a: { fields: { seq: integer(1) }, run() {} } } } }, /Rename/],
  ])('is refused at load (%#)', async (app, error) => {
    const node = start(app);
    const reply = await node.send('ann', { cmd: 'whoami' });
    expect(reply).toMatchObject({ code: 'bad-contract', error: expect.stringMatching(error) });
    expect(snapshot(node)).toEqual([]);
  });

  test('is undone when a plain function returns a promise', async () => {
    const commands = {
      ...CONTRACT.commands,
      later: afterAdding(() => Promise.reject(new Error())),
    };
    const node = start({ contract: { commands } });
    expect((await node.send('ann', { cmd: 'later' })).code).toBe('internal-error');
    expect(await itemsOf(node)).toEqual([]);
  });

  test('sees nothing of the node', async () => {
    const commands = { peek: { run: (call) => ({ names: Object.keys(call).sort().join(' ') }) } };
    expect((await start({ contract: { commands } }).send('ann', { cmd: 'peek' })).names).toBe(
      'caller config contractId db hasSettlement ledger ledgerHash ledgerOffset requests state store timestamp unl',
    );
  });
});

describe('a read request', () => {
  test('writes nothing, even as the first call', async () => {
    const node = start();
    expect(await itemsOf(node)).toEqual([]);
    expect((await node.read('ann', add('a'))).code).toBe('read-only');
    expect(snapshot(node)).toEqual([]);
  });

  test('knows the last ledger, though HotPocket does not tell it', async () => {
    const node = start();
    await node.skipTo(41);
    expect((await node.read('ann', { cmd: 'list' })).ledger).toBe(41);
  });
});

describe('the state', () => {
  test.each([
    ['cut short', '{"version":1,"items":["a'],
    ['empty', ''],
    ['null', 'null'],
    ['of another shape', '{"version":1,"items":{}}'],
    ['of a later version', '{"version":2,"items":[]}'],
    ['missing', undefined],
  ])('when %s, stops the contract and is not reset', async (_how, content) => {
    const node = start();
    await node.send('ann', add('a'));
    if (content === undefined) rmSync(fileIn(node, 'state.json'));
    else writeFileSync(fileIn(node, 'state.json'), content);
    const before = snapshot(node);
    const stopped = { code: 'state-unreadable', error: expect.stringContaining('state.json') };
    expect(await node.send('ann', add('b'))).toMatchObject(stopped);
    expect(await node.read('ann', { cmd: 'list' })).toMatchObject(stopped);
    expect(snapshot(node)).toEqual(before);
  });

  test('is migrated once by later code', async () => {
    const node = start();
    await node.send('ann', add('a'));
    const migrations = { 1: (state) => state.items.push('2'), 2: (state) => state.items.push('3') };
    node.app.contract = { ...CONTRACT, version: 3, migrations };
    await node.round([]);
    expect(await itemsOf(node)).toEqual(['a', '2', '3']);
  });

  test('stops growing at its limit, and can still shrink', async () => {
    const node = start();
    const grow = { cmd: 'grow', bytes: 3_000_000 };
    expect((await node.send('ann', grow)).ok).toBe(true);
    expect((await node.send('ann', grow)).code).toBe('state-full');
    await node.send('admin', { cmd: 'clear' });
    expect((await node.send('ann', grow)).ok).toBe(true);
  });

  test('keeps nothing of a hook that fails', async () => {
    const node = start({ hooks: [{ name: 'broken', beforeInputs: CONTRACT.commands.crash.run }] });
    expect((await node.send('ann', add('a'))).items).toEqual(['a']);
  });
});

describe('the admin', () => {
  test('is never the first caller', async () => {
    expect((await start().send('eve', { cmd: 'clear' })).code).toBe('forbidden');
    expect(await start({ settings: { admin: '' } }).send('eve', { cmd: 'clear' })).toMatchObject({
      code: 'no-admin',
      error: expect.stringContaining('Set "admin" in src/config.json'),
    });
  });

  test.each(['utf8', 'utf16le'])('may come from an override saved as %s', async (encoding) => {
    const node = start();
    const override = `\uFEFF{\r\n"admin": "${keyOf('bob').toUpperCase()}"\r\n}\r\n`;
    writeFileSync(fileIn(node, 'config.override.json'), override, encoding);
    expect((await node.send('bob', { cmd: 'clear' })).ok).toBe(true);
    expect((await node.send('admin', { cmd: 'clear' })).code).toBe('forbidden');
  });

  test.each([{ admin: 'me' }, { admn: keyOf('bob') }])(
    'set as %j stops the contract',
    async (settings) => {
      const [name] = Object.keys(settings);
      expect(await start({ settings }).send('ann', add('a'))).toMatchObject({
        code: 'bad-config',
        error: expect.stringContaining(`"${name}"`),
      });
    },
  );
});

test('a table is bounded, and never reuses an id', () => {
  const table = createTable('item');
  for (let count = 0; count < 501; count++) closeRow(table, addRow(table, 'ann', {}), 'done');
  expect(() => getRow(table, 1)).toThrow(/too old/);
  expect(getRow(table, 2).status).toBe('done');
  for (let count = 0; count < 100; count++) addRow(table, 'ann', {});
  expect(() => addRow(table, 'ann', {})).toThrow(/100 open/);
  expect(addRow(table, 'bob', {}).id).toBe(602);
});
