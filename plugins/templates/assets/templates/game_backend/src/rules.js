// The game itself: replace this file with your own. A player goes for 1 to 6 points, and gets them
// if the die shows at least that many.
const crypto = require('crypto');
const { integer, optional } = require('./runtime/fields');

const SIDES = 6;

const moveFields = { points: optional(integer(1, SIDES), 1) };

/** `seed` is the same on every node. It comes from the ledger that holds the move. */
function play({ points }, seed) {
  const roll = (crypto.createHash('sha256').update(seed).digest().readUIntBE(0, 6) % SIDES) + 1;
  return { roll, gained: roll >= points ? points : 0 };
}

module.exports = { moveFields, play };
