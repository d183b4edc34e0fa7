// A settled project on the local Xahau, in this process. One state stands for all nodes, as it does
// in a cluster that agrees; each node observes for itself, and its report runs two ledgers later.
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { afterEach, beforeEach, jest } from '@jest/globals';
import { tempFolder } from '../../../test/cli.js';
import { connect } from '../../../test/mcp.js';
import { openXahau } from '../xahau/open.js';
import { setupSchema } from '../xahau/schema.js';
import { BOB, CAROL, CLUSTER, PAYER } from './accounts.js';
import { generateProject, writeProject } from './project.js';

export const SERVERS = ['https://a.example/', 'https://b.example/', 'https://c.example/'];
export const XAH = 1_000_000;
const RESEND_LEDGERS = 3;

const loaded = new Map();
const worlds = [];

beforeEach(() => void jest.spyOn(console, 'error').mockImplementation(() => {}));
afterEach(() => {
  jest.restoreAllMocks();
  for (const world of worlds.splice(0)) world.node.close();
});

/** All templates share one copy of the runtime, so that it is loaded once. */
async function load(template) {
  if (!loaded.has('files')) {
    const mcp = await connect();
    const { files } = await generateProject(mcp, 'escrow', { servers: SERVERS });
    for (const name of [
      'subscription',
      'payment_splitter',
      'streaming_payment',
      'multisig_treasury',
    ]) {
      const made = await mcp.call('generate_contract', { template: name });
      files[`src/${name}.js`] = made.files['src/contract.js'];
    }
    await mcp.close();
    loaded.set('files', writeProject({ ...files, 'src/escrow.js': files['src/contract.js'] }));
  }
  const require = createRequire(path.join(loaded.get('files'), 'index.js'));
  return { require, contract: require(`./src/${template}`) };
}

class World {
  /** Every JSON-RPC call: { node, url, method }. */
  calls = [];
  /** Whether a report is lost, and what a node makes of its own. */
  isLost = () => false;
  forge = (_node, report) => report;
  checksInvariants = true;
  #waiting = new Map();
  #sent = new Map();
  #isRestored = false;
  #homes = tempFolder({});

  constructor({ require, contract }, { nodes = 3, settings, config, xahau } = {}) {
    const { TestNode, keyOf } = require('./src/runtime/testing');
    Object.assign(this, { require, contract, keyOf });
    this.settings = { ...require('./xahau/config.json'), pollEveryRounds: 1, ...settings };
    this.config = { admin: keyOf('admin'), ...config };
    this.node = new TestNode(this.#app(), { nodes });
    const site = { nodes: this.node.nodes, keyOf };
    this.service = openXahau(site, setupSchema.parse({ account: CLUSTER, ...xahau }));
    this.outside = this.service.initial;
    this.xahau({ fund: [BOB, CAROL, PAYER].map((account) => ({ account, drops: 500 * XAH })) });
    worlds.push(this);
  }

  #app() {
    const { createSettlement } = this.require('./src/runtime/xahau');
    const { contract, config, settings } = this;
    return { contract, settings: config, hooks: [createSettlement(settings)] };
  }

  /** As a new build with these settings would. */
  configure(settings, config) {
    this.settings = { ...this.settings, ...settings };
    this.config = { ...this.config, ...config };
    this.node.app = this.#app();
  }

  xahau(step) {
    this.outside = this.service.apply(this.outside, this.service.step.parse(step));
  }

  get view() {
    return this.service.view(this.outside);
  }

  /** The successful payments from the account, as [payee, drops with the fee]. */
  get paid() {
    const made = this.view.payments.filter(({ result }) => result === 'tesSUCCESS');
    return made.map(({ to, drops, fee }) => [to, Number(drops) + Number(fee)]);
  }

  async #observe(index, effects) {
    const { node } = this;
    const { look } = this.require('./src/runtime/witness/observe');
    const [[, open] = []] = node.saved?.store.collection('~requests').list() ?? [];
    const keys = node.nodes[index];
    const subject = JSON.stringify([index, open?.request]);
    const isCounted = !open || open.reports.some((report) => report.node === keys.publicKey);
    if (isCounted || node.ledger - (this.#sent.get(subject) ?? -9) < RESEND_LEDGERS) return;

    const fetching = jest.spyOn(globalThis, 'fetch').mockImplementation(async (url, { body }) => {
      this.calls.push({ node: index + 1, url, method: JSON.parse(body).method });
      const request = { node: index + 1, url: new URL(url), body };
      const answer = this.service.answer(this.outside, request);
      if (answer.effect) effects.push(answer.effect);
      if (answer.fault) throw new Error(answer.fault);
      return { status: answer.status ?? 200, body: [Buffer.from(JSON.stringify(answer.body))] };
    });
    const [before, home] = [process.cwd(), path.join(this.#homes, String(index), 'state')];
    mkdirSync(home, { recursive: true });
    process.chdir(home);
    const seen = await look(node.saved, node.app.hooks[0].witnesses.xahau, open.request, keys);
    process.chdir(before);
    fetching.mockRestore();
    const value = this.forge(index + 1, seen);
    if (value === undefined) return;
    this.#sent.set(subject, node.ledger);
    if (this.isLost()) return;
    const due = node.ledger + 2;
    const report = node.report(index, open.request, value);
    this.#waiting.set(due, [...(this.#waiting.get(due) ?? []), report]);
  }

  readFile = (name) => {
    const file = path.join(this.node.folder, name);
    return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
  };

  check(...names) {
    const invariants = this.require('./src/runtime/money/invariants');
    const history = [{ isRestored: this.#isRestored }];
    const world = { read: this.readFile, history, services: { xahau: this.view } };
    for (const name of names) invariants[name](world);
  }

  checkAll() {
    this.check('theBooksAddUp', 'theAccountCoversAllThatIsOwed', 'eachDepositIsJournalledOnce');
    this.check('eachPayoutIsPaidOnceToItsPayee', 'eachPayoutBearsItsFees');
  }

  /** One ledger of both networks. Gives the replies. */
  async ledger(inputs = []) {
    const { node } = this;
    const reports = this.#waiting.get(node.ledger + 1) ?? [];
    const replies = await node.round([...reports, ...inputs]);
    const effects = [];
    for (const index of node.nodes.keys()) await this.#observe(index, effects);
    this.outside = this.service.close(this.outside, effects, 1);
    const [thrown] = console.error.mock.calls.filter(([text]) => /were dropped/.test(text));
    if (thrown && thrown[1].code !== 'bad-config') throw thrown[1];
    return inputs.length > 0 ? replies.slice(-inputs.length) : [];
  }

  async run(ledgers = 8) {
    for (let count = 0; count < ledgers; count++) await this.ledger();
    if (this.checksInvariants) this.checkAll();
  }

  /** Gives how many ledgers it took. */
  async until(isDone, most = 200) {
    for (let count = 0; count <= most; count++) {
      if (await isDone()) return count;
      await this.ledger();
    }
    throw new Error(`It had not happened after ${most} ledgers.`);
  }

  async send(user, cmd, fields) {
    return (await this.ledger([[user, { cmd, ...fields }]]))[0];
  }

  read(cmd, fields, user = 'eve') {
    return this.node.read(user, { cmd, ...fields });
  }

  async balance(user) {
    return Number((await this.read('balance', {}, user)).balance);
  }

  async deposit(drops, user, more) {
    const before = (await this.read('books')).received;
    this.xahau({ deposit: [{ drops, user, ...more }] });
    await this.until(async () => (await this.read('books')).received !== before);
    return this.view.deposits.at(-1).hash;
  }

  /** Shows on Xahau that `user` speaks for the address. */
  async link(address, user) {
    const MemoData = Buffer.from(`link ${this.keyOf(user)}`).toString('hex');
    const Memos = [{ Memo: { MemoData } }];
    this.xahau({ send: [{ Account: address, Destination: CLUSTER, Amount: '1', Memos }] });
    await this.run(5);
  }

  backUp() {
    const folder = tempFolder({});
    cpSync(this.node.folder, folder, { recursive: true });
    return folder;
  }

  /** With no folder, a new deployment. */
  restore(folder = tempFolder({})) {
    this.#isRestored = true;
    rmSync(this.node.folder, { recursive: true });
    cpSync(folder, this.node.folder, { recursive: true });
  }
}

export async function startWorld(template = 'escrow', options = {}) {
  return new World(await load(template), options);
}

/** With settlement running, and 10 XAH in ann's balance. */
export async function startFunded(template, options) {
  const world = await startWorld(template, options);
  await world.deposit(10 * XAH, 'ann');
  return world;
}
