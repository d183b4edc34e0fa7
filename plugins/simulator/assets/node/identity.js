// Finds the lines that read a node's keys or `activeOn`. The library assigns them to fresh objects,
// so a setter on Object.prototype meets those objects, bundled or not.
const { current } = require('./run.js');
const { defineGetter } = require('./patch.js');
const { hostFor } = require('./sites.js');

const TRAPS = {
  privateKey(context) {
    for (const name of ['publicKey', 'privateKey']) {
      defineGetter(context, name, () => hostFor('node-identity')[name]);
    }
  },
  activeOn(peer, own) {
    defineGetter(peer, 'activeOn', () =>
      hostFor('active-on') === current.plan.host
        ? own
        : current.plan.swappedActiveOn[peer.publicKey],
    );
  },
};

/** Watches until the library has built its context. Gives a function that ends the watch. */
function watchIdentity() {
  const stop = () => Object.keys(TRAPS).forEach((name) => delete Object.prototype[name]);
  for (const [name, trap] of Object.entries(TRAPS)) {
    Object.defineProperty(Object.prototype, name, {
      configurable: true,
      set(value) {
        trap(this, value);
        if (name === 'privateKey') stop();
      },
    });
  }
  return stop;
}

module.exports = { watchIdentity };
