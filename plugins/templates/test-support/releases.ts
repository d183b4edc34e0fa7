import { createHash } from 'node:crypto';
import { afterAll } from '@jest/globals';
import { buildSync } from 'esbuild';
import { pack } from '../../../runtime/release/bundle.js';
import { createCluster, userKey } from '../../simulator/index.js';
import { projectFiles } from '../project-files.js';
import { blank } from '../builtin/blank.js';
import { writeInstalled } from './projects.js';

export const DELAY = 5;
export const POLICY = { keys: ['a', 'b', 'c'].map(userKey), threshold: 2, delayLedgers: DELAY };
export const hashOf = (bytes) => createHash('sha256').update(bytes).digest('hex');

const project = await projectFiles(blank, { name: 'counter', admin: '' });
const built = buildSync({
  absWorkingDir: writeInstalled({
    ...project,
    'src/contract.js': 'module.exports = THE_CONTRACT;',
    'src/config.json': '"THE_CONFIG"',
  }),
  entryPoints: ['src/index.js'],
  bundle: true,
  platform: 'node',
  write: false,
}).outputFiles[0].text;

/** A counter, bundled. `parts` and `commands` go into its contract, and `first` runs as it loads. */
export function script({ version = 1, parts = '', commands = '', first = '', config } = {}) {
  const contract = `{
    version: ${version},
    initialState: () => ({ count: 0 }),
    ${parts}
    commands: {
      add: { run: ({ state }) => ({ count: ++state.count, version: ${version} }) },
      get: { readOnly: true, run: ({ state, config }) => ({ ...state, admin: config.admin }) },
      ${commands}
    },
  }`;
  return `const fs = require('fs'); ${first}\n${built}`
    .replace('THE_CONTRACT', () => contract)
    .replace('"THE_CONFIG"', () => JSON.stringify(config ?? { liveUpgrade: POLICY }));
}

export const bundleOf = (files) =>
  pack(new Map(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));

export const TENFOLD = 'migrations: { 1(state) { state.count *= 10; } },';
export const release = (options, files) => bundleOf({ 'index.js': script(options), ...files });

/** The steps of an upgrade, on anything that can run a round and a read request. */
export function keyHolders({ round, read }) {
  const status = (user = 'anyone') => read(user, { cmd: 'release.status' });
  const send = async (user, data) => (await round([[user, data]]))[0];
  const self = {
    round,
    read,
    send,
    status,
    /** Gives the fields that name the proposal. */
    async upload(bundle, { user = 'a', hash = hashOf(bundle), skipped } = {}) {
      const { contractId, nextNumber: number, partBytes } = await status();
      const subject = { contractId, number, hash };
      const parts = Array.from({ length: Math.ceil(bundle.length / partBytes) }, (_, part) => {
        const data = bundle.toString('base64', part * partBytes, (part + 1) * partBytes);
        return { cmd: 'release.upload', ...subject, part, data };
      });
      const sent = parts.filter(({ part }) => part !== skipped).reverse();
      const inputs = [{ cmd: 'release.propose', ...subject, size: bundle.length }, ...sent];
      await round(inputs.map((data) => [user, data]));
      return subject;
    },
    vote: (user, verb, subject) => send(user, { cmd: `release.${verb}`, ...subject }),
    /** The next round is the one that ends with the switch. */
    async approved(bundle, users = ['a', 'b']) {
      const subject = await self.upload(bundle, { user: users[0] });
      await round(users.map((user) => [user, { cmd: 'release.approve', ...subject }]));
      await round([], { skip: DELAY - 2 });
      return subject;
    },
    async upgrade(bundle, users) {
      await self.approved(bundle, users);
      await round([]);
      return (await status()).ended[0];
    },
  };
  return self;
}

const clusters = [];
afterAll(() => Promise.all(clusters.map((cluster) => cluster.close())));

/** Two unlike nodes. Every round must be agreed. */
export async function deploy(code = {}, options = {}) {
  const files = { 'start.js': "require('./bundle' + '.cjs');" };
  const stateFiles = { 'bundle.cjs': script(code), ...options.stateFiles };
  const setup = { nodes: 2, executor: 'warm', ...options, stateFiles };
  const cluster = await createCluster({ files, entry: 'start.js', ...setup });
  clusters.push(cluster);
  const play = async (pairs, rest) => {
    const inputs = pairs.map(([user, data]) => ({ user, data }));
    const { status, outputs, logs } = await cluster.round({ inputs, ...rest });
    if (!['agreed', 'read'].includes(status)) throw new Error(JSON.stringify({ status, logs }));
    return outputs.map(({ data }) => data);
  };
  const read = async (user, data) => (await play([[user, data]], { readonly: true }))[0];
  return { cluster, ...keyHolders({ round: play, read }) };
}
