import { expect, test } from '@jest/globals';
import { userKey } from '../../simulator/index.js';
import { bundleOf, DELAY, deploy, hashOf, POLICY } from '../test-support/releases.js';
import { release, script, TENFOLD } from '../test-support/releases.js';

const SECOND = release({ version: 2, parts: TENFOLD });
const ADD = { cmd: 'add' };
const versionOf = async (dapp) => (await dapp.send('user', ADD)).version;

test('the old code serves every ledger of the wait, and the new code the next', async () => {
  const dapp = await deploy();
  const subject = await dapp.upload(SECOND);
  await dapp.vote('a', 'approve', subject);
  const { switchLedger } = await dapp.vote('b', 'approve', subject);
  expect(await dapp.status()).toMatchObject({
    ledger: switchLedger - DELAY,
    running: null,
    proposals: [{ hash: hashOf(SECOND), switchLedger, isUploaded: true }],
  });
  const { data } = await dapp.read('user', { cmd: 'release.fetch', number: 1, offset: 0 });
  expect(Buffer.from(data, 'base64').equals(SECOND)).toBe(true);

  for (let left = DELAY; left > 0; left--) expect(await versionOf(dapp)).toBe(1);
  expect(await dapp.read('user', { cmd: 'get' })).toMatchObject({ version: 2, count: DELAY * 10 });
  expect(await dapp.send('user', ADD)).toMatchObject({ version: 2, count: DELAY * 10 + 1 });
  expect((await dapp.status()).running).toMatchObject({ number: 1, ledger: switchLedger });
  expect(dapp.cluster.report().fallback).toBeUndefined();
});

test('only different keys of the config count, for this contract, number and hash', async () => {
  const keys = [...POLICY.keys, ` ${POLICY.keys[0].toUpperCase()}`];
  const dapp = await deploy({ config: { liveUpgrade: { ...POLICY, keys } } });
  const subject = await dapp.upload(SECOND);
  const approve = (user, change) => [user, { cmd: 'release.approve', ...subject, ...change }];
  const replies = [];
  for (const inputs of [
    [approve('a'), approve('a', { hash: subject.hash.toUpperCase() })],
    [approve('stranger')],
    [approve('b', { contractId: 'other' }), approve('b', { number: 2 })],
    [approve('b', { hash: 'f'.repeat(64) }), approve('b', { hash: undefined })],
  ])
    replies.push(...(await dapp.round(inputs)));
  expect(replies.map(({ code, approvals }) => code ?? approvals)).toEqual([
    ...[1, 1, 'forbidden', 'wrong-contract'],
    ...['not-found', 'wrong-hash', 'invalid-field'],
  ]);
  expect(await dapp.read(...approve('b'))).toMatchObject({ code: 'read-only' });
  await dapp.round([], { skip: 1000 });
  expect(await versionOf(dapp)).toBe(1);
});

test('an upload is by its proposer, bounded, whole before approval, and fixed after', async () => {
  const dapp = await deploy();
  const subject = await dapp.upload(SECOND, { skipped: 0 });
  const { partBytes, maxBytes } = await dapp.status();
  const part = (user, bytes, more) =>
    dapp.vote(user, 'upload', { ...subject, part: 0, data: bytes.toString('base64'), ...more });
  const first = SECOND.subarray(0, partBytes);
  const codes = [
    await dapp.vote('a', 'approve', subject),
    await dapp.read('user', { cmd: 'release.fetch', number: 1, offset: 0 }),
    await part('b', first),
    await part('a', first.subarray(1)),
    await part('a', first, { part: 5000 }),
    await dapp.vote('a', 'propose', { ...subject, number: 2, size: 1 }),
    await dapp.vote('b', 'propose', { ...subject, number: 2, size: maxBytes + 1 }),
    await dapp.vote('stranger', 'propose', { ...subject, number: 2, size: 1 }),
    await part('a', first),
    await part('a', first),
    await part('a', Buffer.alloc(partBytes)),
  ].map(({ code }) => code);
  expect(codes).toEqual([
    ...['not-uploaded', 'not-found', 'forbidden', 'invalid-field', 'invalid-field'],
    ...['proposal-open', 'invalid-field', 'forbidden', undefined, undefined, 'already-uploaded'],
  ]);
});

test('an upload with another hash, or with a name that is not its to write, is dropped', async () => {
  const dapp = await deploy();
  await dapp.upload(SECOND, { hash: hashOf('other') });
  await dapp.upload(Buffer.from('not a bundle'));
  const names = ['state.json', 'store/1.json', 'release/record.json', '../x', '/x', 'post_exec.sh'];
  for (const name of names) await dapp.upload(bundleOf({ 'index.js': '', [name]: '' }));
  const { proposals, ended } = await dapp.status();
  expect(proposals).toEqual([]);
  expect(ended.map(({ code }) => code).reverse()).toEqual([
    'wrong-hash',
    ...Array(names.length + 1).fill('bad-bundle'),
  ]);
});

test('a revocation stops the wait for good, and another approval starts it afresh', async () => {
  const dapp = await deploy();
  const subject = await dapp.approved(SECOND);
  expect(await dapp.vote('b', 'revoke', subject)).not.toHaveProperty('switchLedger');
  expect(await dapp.vote('b', 'approve', subject)).toMatchObject({ code: 'revoked' });
  const { switchLedger } = await dapp.vote('c', 'approve', subject);
  expect(switchLedger).toBe((await dapp.status()).ledger + DELAY);
  expect(await versionOf(dapp)).toBe(1);
});

test('one key can drop its own proposal, and cannot veto the others', async () => {
  const dapp = await deploy();
  const own = await dapp.upload(SECOND);
  expect(await dapp.vote('a', 'cancel', own)).toMatchObject({ outcome: 'cancelled' });
  expect(await dapp.vote('b', 'approve', own)).toMatchObject({ code: 'ended' });
  expect(dapp.cluster.readState('release/1.bundle')).toBeUndefined();

  const unwanted = await dapp.upload(SECOND, { user: 'c' });
  expect(await dapp.vote('a', 'cancel', unwanted)).not.toHaveProperty('outcome');
  expect(await dapp.vote('b', 'cancel', unwanted)).toMatchObject({ outcome: 'cancelled' });

  await dapp.vote('c', 'cancel', await dapp.approved(SECOND));
  expect(await versionOf(dapp)).toBe(2);
});

test('each release brings its own config, and old approvals are good for nothing', async () => {
  const stateFiles = { 'config.override.json': { admin: userKey('first') } };
  const dapp = await deploy({}, { stateFiles });
  const rival = await dapp.upload(release({ first: '// rival' }), { user: 'c' });
  const liveUpgrade = { keys: [userKey('d')], threshold: '1', delayLedgers: DELAY };
  const one = release({ config: { liveUpgrade } });
  const subject = await dapp.approved(one);
  await dapp.round([]);
  expect(await dapp.read('user', { cmd: 'get' })).not.toHaveProperty('admin');
  expect(await dapp.vote('d', 'approve', rival)).toMatchObject({ code: 'ended' });
  expect(await dapp.vote('a', 'approve', subject)).toMatchObject({ code: 'forbidden' });

  const override = JSON.stringify({ admin: userKey('second'), liveUpgrade: POLICY });
  const two = release({ config: {} }, { 'config.override.json': `\uFEFF${override}\r\n` });
  expect(await dapp.upgrade(two, ['d'])).toMatchObject({ outcome: 'switched' });
  expect(await dapp.read('user', { cmd: 'get' })).toMatchObject({ admin: userKey('second') });

  // A roll-back is a new proposal, and what approved these bytes before does not approve it.
  expect(await dapp.vote('a', 'propose', { ...subject, size: one.length })).toMatchObject({
    code: 'wrong-number',
  });
  const again = await dapp.upload(one);
  expect(await dapp.vote('b', 'approve', subject)).toMatchObject({ code: 'ended' });
  await dapp.vote('a', 'cancel', again);

  expect(await dapp.upgrade(release({ config: { liveUpgrade: false } }))).toMatchObject({
    outcome: 'switched',
  });
  expect(await dapp.status()).toMatchObject({ liveUpgrade: false, running: { number: 5 } });
  expect(await dapp.vote('a', 'propose', again)).toMatchObject({ code: 'no-upgrade-keys' });
  expect(await versionOf(dapp)).toBe(1);
});

test('ledgers in which users cannot leave do not count', async () => {
  const dapp = await deploy({ parts: 'keepsUsersIn: (state) => state.count === 1,' });
  await dapp.approved(SECOND);
  await dapp.send('user', ADD);
  await dapp.round([], { idle: 3 });
  expect([await versionOf(dapp), await versionOf(dapp)]).toEqual([1, 2]);
});

test('a state that is copied to another cluster brings its release, and no approval', async () => {
  const dapp = await deploy();
  await dapp.upgrade(
    release({ first: '// release', commands: 'which: { run: () => ({ is: 1 }) },' }),
  );
  await dapp.approved(SECOND);
  const names = ['release/record.json', 'release/1.bundle', 'release/2.bundle', 'state.json'];
  const stateFiles = Object.fromEntries(
    names.map((name) => [name, String(dapp.cluster.readState(name))]),
  );
  const rebuilt = { commands: 'which: { run: () => ({ is: 2 }) },' };
  for (const [code, is] of [
    [{}, 1],
    [rebuilt, 2],
  ]) {
    const copy = await deploy(code, { seed: 2, stateFiles });
    await copy.round([], { skip: 1000 });
    expect(await copy.send('user', { cmd: 'which' })).toMatchObject({ is });
    expect((await copy.status()).proposals).toEqual([]);
  }
});

test('with no keys nothing changes the code, not even a planted record', async () => {
  const running = { number: 1, hash: hashOf(SECOND), size: SECOND.length, policy: POLICY };
  const stateFiles = {
    'release/record.json': { version: 1, running, shipped: [], proposals: [], ended: [] },
    'release/1.bundle': SECOND.toString(),
  };
  const commands = "'release.notes': { run: () => ({ isOwn: true }) },";
  const dapp = await deploy({ config: { admin: userKey('a') }, commands }, { stateFiles });
  expect(await dapp.send('a', { cmd: 'release.notes' })).toMatchObject({ isOwn: true });
  expect(await dapp.status()).toMatchObject({ liveUpgrade: false, running: null });
  for (const verb of ['propose', 'approve', 'export'])
    expect(await dapp.vote('a', verb, running)).toMatchObject({ code: 'no-upgrade-keys' });
  expect(await versionOf(dapp)).toBe(1);
});

test('what a command writes over the code or the record is undone', async () => {
  const commands = `write: { fields: { name: String }, run: (_, { name }) => fs.writeFileSync(name, '[]') },`;
  const dapp = await deploy({ commands });
  await dapp.upgrade(release({ commands }));
  const names = ['release/1.bundle', 'release/journal.json', 'bundle.cjs', 'config.override.json'];
  const saved = () => names.map((name) => dapp.cluster.readState(name)?.toString());
  const before = saved();
  const inputs = [...names, 'release/record.json'].map((name) => ['user', { cmd: 'write', name }]);
  await dapp.round(inputs);
  expect(saved()).toEqual(before);
  expect(before[2]).toBe(script({ commands }));
  expect((await dapp.status()).running.number).toBe(1);
});

test('an export is of one ledger, and for the export keys alone', async () => {
  const liveUpgrade = { ...POLICY, exportKeys: [userKey('c')] };
  const dapp = await deploy({ config: { liveUpgrade, admin: userKey('a') } });
  await dapp.send('user', ADD);
  const { contractId } = await dapp.status();
  const ask = { cmd: 'release.export', contractId, requestId: 'r' };
  expect(await dapp.send('a', ask)).toMatchObject({ code: 'forbidden' });
  const [{ hash, ledger }] = await dapp.round([
    ['c', ask],
    ['c', ADD],
  ]);
  expect(await dapp.send('c', ask)).toMatchObject({ hash, ledger });
  const part = { cmd: 'release.export-part', hash, offset: 0 };
  expect(await dapp.read('a', part)).toMatchObject({ code: 'forbidden' });
  const copy = Buffer.from((await dapp.read('c', part)).data, 'base64');
  const files = { 'ledger.json': JSON.stringify({ version: 1, ledger }) };
  expect(copy).toEqual(bundleOf({ ...files, 'state.json': '{"version":1,"count":1}' }));
  expect(hashOf(copy)).toBe(hash);
  await dapp.round([], { skip: 1800 });
  expect(dapp.cluster.readState('release-export')).toBeUndefined();
});
