/** Turns one input down. Its changes are undone, and its sender gets the code and the reason. */
class Refusal extends Error {
  constructor(code, reason) {
    super(reason);
    this.code = code;
    this.reason = reason;
  }
}

/** Stops the whole round, with the state untouched: the operator has something to repair. */
class Halt extends Refusal {}

/** Refuses the input unless `condition` holds. */
function ensure(condition, code, reason) {
  if (!condition) throw new Refusal(code, reason);
}

module.exports = { ensure, Halt, Refusal };
