// A starting point: one command that writes, one that reads, and an echo for any other text.
const { integer, optional } = require('./runtime/fields');

module.exports = {
  version: 1,
  initialState: () => ({ count: 0 }),

  commands: {
    increment: {
      fields: { by: optional(integer(1, 1000), 1) },
      run({ state, ledger }, { by }) {
        state.count += by;
        return { count: state.count, ledger };
      },
    },

    count: {
      readOnly: true,
      run: ({ state, ledger }) => ({ count: state.count, ledger }),
    },
  },

  // Without a fallback, an input that names no command is refused.
  fallback: ({ ledger }, text) => ({ echo: text, ledger }),
};
