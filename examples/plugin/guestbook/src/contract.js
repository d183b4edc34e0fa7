const { text } = require('./runtime/fields');

const MAX_ENTRIES = 100;

module.exports = {
  version: 1,
  initialState: () => ({ entries: [] }),

  commands: {
    sign: {
      fields: { message: text(280) },
      run({ state, caller, ledger }, { message }) {
        state.entries = [...state.entries, { by: caller, message, ledger }].slice(-MAX_ENTRIES);
        return { signed: true };
      },
    },

    entries: { readOnly: true, run: ({ state }) => ({ entries: state.entries }) },
  },
};
