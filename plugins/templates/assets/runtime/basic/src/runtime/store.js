const { ensure } = require('./errors');
const { MAX_STATE_BYTES } = require('./limits');

/** The state during a round. A change is kept by commit(), or undone whole by rollBack(). */
class Store {
  constructor(state, checkState) {
    this.state = state;
    this.json = JSON.stringify(state);
    this.checkState = checkState;
  }

  commit({ mayPassLimit }) {
    this.checkState(this.state);
    const json = JSON.stringify(this.state);
    const size = Buffer.byteLength(json);
    ensure(
      mayPassLimit || size <= MAX_STATE_BYTES || size <= Buffer.byteLength(this.json),
      'state-full',
      `The contract's state is at its limit of ${MAX_STATE_BYTES} bytes.`,
    );
    this.json = json;
  }

  rollBack() {
    this.state = JSON.parse(this.json);
  }
}

module.exports = { Store };
