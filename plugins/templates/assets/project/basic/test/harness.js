// One node, in this process, with this project's contract.
const contract = require('../src/contract');
const testing = require('../src/runtime/testing');

const { keyOf } = testing;

class TestNode extends testing.TestNode {
  /** `settings` stand in for src/config.json. The user "admin" is the admin unless they differ. */
  constructor(settings = {}, { hooks = [], nodes = 3 } = {}) {
    super({ contract, hooks, settings: { admin: keyOf('admin'), ...settings } }, { nodes });
  }

  /** For contracts that hold money: the admin attests a new payment, for `user` or for the pool. */
  deposit(drops, user) {
    const txHash = keyOf(`payment ${this.ledger}`).slice(2);
    return this.send('admin', { cmd: 'attest-deposit', txHash, drops, user: user && keyOf(user) });
  }
}

/** A node that is removed when the test `t` ends. */
function startNode(t, settings, options) {
  const node = new TestNode(settings, options);
  t.after(() => node.close());
  return node;
}

module.exports = { keyOf, startNode, TestNode };
