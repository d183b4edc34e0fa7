// The `upgrade` commands of client.js. A web page imports src/runtime/release/client.mjs instead.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { sha256, unpack } = require('../src/runtime/release/bundle');
const { packFolder, startOnce } = require('../src/runtime/release/folder');

const ROOT = path.join(__dirname, '..');
/** Nodes may be a ledger apart, so one that differs is asked again. */
const COMPARISONS = 10;

/** The bundle of --bundle, or else of the source as it is now. */
function bundleOf({ bundle }) {
  if (bundle) return fs.statSync(bundle).isFile() ? fs.readFileSync(bundle) : packFolder(bundle);
  const { status } = spawnSync('npm run -s build', { cwd: ROOT, shell: true, stdio: [0, 2, 2] });
  if (status !== 0) throw new Error('`npm run build` failed. Have you run `npm install`?');
  return packFolder(path.join(ROOT, 'dist'));
}

const hashesIn = (bundle) =>
  Object.fromEntries([...unpack(bundle)].map(([name, bytes]) => [name, sha256(bytes)]));

/** Throws unless `pick` finds the same in the status of every node. */
async function compare(nodes, pick, expected) {
  for (let tried = 1; ; tried += 1) {
    const all = await Promise.all(nodes.map((node) => node.status()));
    const views = all.map((status) => JSON.stringify(pick(status)));
    const odd = views.findIndex((view) => view !== (JSON.stringify(expected) ?? views[0]));
    if (odd < 0) return { ...all[0], nodesAsked: nodes.length };
    if (tried === COMPARISONS) throw new Error(`The node of --url number ${odd + 1} disagrees.`);
    await sleep(1000);
  }
}

const statusOf = (nodes) =>
  compare(nodes, ({ liveUpgrade, running, proposals }) => [
    liveUpgrade,
    running,
    proposals.map(({ hash, approvals }) => [hash, approvals]),
  ]);

function vote(name) {
  return async ({ connect, words: [hash, number] }) => {
    if (!hash)
      throw new Error(`Give the hash: upgrade ${name} <hash>. \`upgrade hash\` prints it.`);
    const [node] = await connect();
    return node[name](hash, number && Number(number));
  };
}

function newFile(file, usage) {
  if (!file) throw new Error(`Name the file to write: upgrade ${usage}.`);
  if (fs.existsSync(file)) throw new Error(`${file} exists. Name another, or remove it.`);
  fs.accessSync(path.dirname(file), fs.constants.W_OK);
  return (content) => fs.writeFileSync(file, content, { flag: 'wx', mode: 0o600 });
}

const ACTIONS = {
  status: async ({ connect }) => statusOf(await connect()),

  hash({ options }) {
    const bundle = bundleOf(options);
    return { hash: sha256(bundle), size: bundle.length, files: hashesIn(bundle) };
  },

  async verify({ connect, options }) {
    const hash = sha256(bundleOf(options));
    const { running, proposals } = await statusOf(await connect());
    const found = {
      hash,
      isRunning: running?.hash === hash,
      proposals: proposals.map((each) => ({ ...each, isThisSource: each.hash === hash })),
    };
    // A harmless proposal must not vouch for another that is about to run.
    const other = found.proposals.find((each) => each.switchLedger && !each.isThisSource);
    const isKnown = found.isRunning || found.proposals.some((each) => each.isThisSource);
    if (isKnown && !other) return found;
    const error = other
      ? `Proposal ${other.number} is approved, and is not built from this source.`
      : 'Neither the running release nor a proposal is built from this source.';
    return { ok: false, code: 'other-source', error, ...found };
  },

  async propose({ connect, options }) {
    const bundle = bundleOf(options);
    const liveUpgrade = await startOnce(bundle);
    const [node] = await connect();
    const tell = (done, all) => console.error(`Uploaded ${done} of ${all} parts.`);
    return { ...(await node.propose(bundle, tell)), files: hashesIn(bundle), liveUpgrade };
  },

  approve: vote('approve'),
  revoke: vote('revoke'),
  cancel: vote('cancel'),

  async fetch({ connect, words: [hash, folder] }) {
    newFile(folder, 'fetch <hash> <folder>');
    const [node] = await connect();
    const bundle = Buffer.from(await node.fetch(hash));
    for (const [name, bytes] of unpack(bundle)) {
      fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      fs.writeFileSync(path.join(folder, name), bytes);
    }
    return { folder, hash: sha256(bundle), files: hashesIn(bundle) };
  },

  async export({ connect, words: [file] }) {
    const write = newFile(file, 'export <file>');
    const nodes = await connect();
    const confirm = ({ hash }) => compare(nodes, ({ exported }) => exported?.hash, hash);
    const state = await nodes[0].exportState(confirm);
    write(JSON.stringify(state));
    return { file, ledger: state.ledger, hash: state.hash, nodesAsked: nodes.length };
  },
};

/** Gives a reply. `connectEach` gives a client for each --url. */
async function upgrade([name, ...words], options, connectEach) {
  if (!Object.hasOwn(ACTIONS, name)) {
    throw new Error(`After "upgrade" comes one of: ${Object.keys(ACTIONS).join(', ')}.`);
  }
  const { Refused, upgrades } = await import('../src/runtime/release/client.mjs');
  const connect = async () => (await connectEach()).map(upgrades);
  try {
    return { ok: true, ...(await ACTIONS[name]({ connect, words, options })) };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { ok: false, code: error.code, error: error.message };
  }
}

module.exports = { upgrade };
