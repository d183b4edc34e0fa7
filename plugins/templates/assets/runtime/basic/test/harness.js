// One node, in this process, with its state in a temporary folder. It tests the contract's logic.
// Whether several nodes agree is a job for `evernode-mcp simulate`.
const crypto = require('node:crypto');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const contract = require('../src/contract');
const { runRound } = require('../src/runtime/round');

const sha256 = (text) => crypto.createHash('sha256').update(text).digest('hex');

/** The public key of a user with any name. */
const keyOf = (name) => `ed${sha256(name)}`;

class TestNode {
  /** `settings` stand in for src/config.json. The user "admin" is the admin unless they differ. */
  constructor(settings = {}, { hooks = [], ctx = {} } = {}) {
    this.app = { contract, hooks, settings: { admin: keyOf('admin'), ...settings } };
    this.ctx = ctx;
    this.ledger = 0;
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), 'contract-test-'));
  }

  /** Runs one round of [user, message] pairs, and gives the replies. Text is sent as it is. */
  async round(pairs, { readonly = false } = {}) {
    const inputs = pairs.map(([user, message]) => ({
      caller: keyOf(user),
      bytes: Buffer.from(typeof message === 'string' ? message : JSON.stringify(message)),
    }));
    if (!readonly) this.ledger += 1;
    const lcl = readonly ? {} : { lclSeqNo: this.ledger, lclHash: sha256(`${this.ledger}`) };
    const home = process.cwd();
    process.chdir(this.folder);
    try {
      const { replies } = await runRound(this.app, { ...this.ctx, ...lcl, readonly }, inputs);
      return replies.map(({ reply }) => reply);
    } finally {
      process.chdir(home);
    }
  }

  async send(user, message) {
    return (await this.round([[user, message]]))[0];
  }

  async read(user, message) {
    return (await this.round([[user, message]], { readonly: true }))[0];
  }

  /** Runs an idle round in the given ledger. */
  async skipTo(ledger) {
    this.ledger = ledger - 1;
    await this.round([]);
  }

  /** For contracts that hold money: the admin attests a new payment, for `user` or for the pool. */
  deposit(drops, user) {
    const txHash = sha256(`payment ${this.ledger}`);
    return this.send('admin', { cmd: 'attest-deposit', txHash, drops, user: user && keyOf(user) });
  }

  close() {
    fs.rmSync(this.folder, { recursive: true, force: true });
  }
}

/** A node that is removed when the test `t` ends. */
function startNode(t, settings, options) {
  const node = new TestNode(settings, options);
  t.after(() => node.close());
  return node;
}

module.exports = { keyOf, startNode, TestNode };
