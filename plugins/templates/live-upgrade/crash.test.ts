import fs, { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, expect, jest, test } from '@jest/globals';
import { serve } from '../../../runtime/index.js';
import { tempFolder } from '../../../test/cli.js';
import { userKey } from '../../simulator/index.js';
import { keyHolders, POLICY, release } from '../test-support/releases.js';

const WRITERS = ['writeFileSync', 'renameSync', 'rmSync', 'unlinkSync', 'mkdirSync'];
const home = process.cwd();
const log = jest.spyOn(console, 'error').mockImplementation(() => undefined);
afterAll(() => (process.chdir(home), log.mockRestore()));

const contract = {
  version: 1,
  initialState: () => ({ count: 7 }),
  commands: { get: { readOnly: true, run: ({ state }) => state } },
};

/** One node, in this process and its working folder. */
function node(ledger) {
  async function run(pairs, readonly) {
    const replies = [];
    const users = pairs.map(([name, data]) => ({
      publicKey: userKey(name),
      inputs: [Buffer.from(JSON.stringify(data))],
      send: async (reply) => void replies.push(reply),
    }));
    const find = (key) => users.find(({ publicKey }) => publicKey === key);
    const ctx = { readonly, contractId: 'c', lclSeqNo: readonly ? undefined : ledger };
    const app = { contract, settings: { liveUpgrade: POLICY } };
    await serve(app, { ...ctx, users: { list: () => users, find, read: async (bytes) => bytes } });
    return replies;
  }
  return keyHolders({
    round: (pairs, { skip = 0 } = {}) => ((ledger += skip + 1), run(pairs, false)),
    read: async (user, data) => (await run([[user, data]], true))[0],
  });
}

/** From the write with this number on, nothing reaches the disk but half of that one. */
async function dieAtWrite(number, work) {
  let count = 0;
  const originals = Object.fromEntries(WRITERS.map((name) => [name, fs[name]]));
  for (const name of WRITERS) {
    fs[name] = (...args) => {
      if (++count < number) return originals[name](...args);
      if (count === number && name === 'writeFileSync')
        originals[name](args[0], args[1].slice(0, args[1].length / 2));
      throw new Error('The process has died.');
    };
  }
  await work().catch(() => undefined);
  Object.assign(fs, originals);
  return count >= number;
}

test('a process that dies at any write of a switch leaves all of it, or none', async () => {
  const before = tempFolder({ 'state/words.txt': 'old' });
  process.chdir(path.join(before, 'state'));
  const parts = `migrations: { 1(state, { store }) { state.count *= 10; store.collection('x').set('k', 1); } },`;
  await node(0).approved(release({ version: 2, parts }, { 'words.txt': 'new', 'a/b.txt': '' }));

  const outcomes = new Set();
  for (let write = 1, hasDied = true; hasDied; write++) {
    const folder = tempFolder();
    cpSync(before, folder, { recursive: true });
    process.chdir(path.join(folder, 'state'));
    const dapp = node(100);
    hasDied = await dieAtWrite(write, () => dapp.round([]));
    const meanwhile = await dapp.read('user', { cmd: 'get' }).catch(() => undefined);
    expect([undefined, '1 7', '2 70']).toContain(
      meanwhile && `${meanwhile.version} ${meanwhile.count}`,
    );

    await dapp.round([]);
    const { outcome, code } = (await dapp.status()).ended[0];
    const { version, count } = await dapp.send('user', { cmd: 'get' });
    const files = [readFileSync('words.txt', 'utf8'), ...['a', 'store'].map(fs.existsSync)];
    expect([code, version, count, ...files]).toEqual(
      outcome === 'switched'
        ? [undefined, 2, 70, 'new', true, true]
        : ['interrupted', 1, 7, 'old', false, false],
    );
    outcomes.add(outcome);
  }
  expect([...outcomes].sort()).toEqual(['failed', 'switched']);
});
