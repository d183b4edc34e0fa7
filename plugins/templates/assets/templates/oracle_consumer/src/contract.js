// Outside data, as a majority of the nodes saw it. A caller asks for a look, and never gives a value.
const { ensure } = require('./runtime/errors');
const { integer, list, optional, own } = require('./runtime/fields');
const { observe } = require('./observe');
const { checkSources, key, source } = require('./sources');
const { agree } = require('./vote');

const MAX_SOURCES = 20;

function requireSource({ sources }, wanted) {
  const keys = sources.map((source) => source.key);
  const advice =
    keys.length > 0
      ? `Choose one of: ${keys.join(', ')}.`
      : 'Add one to "sources" in src/config.json: README.md shows how.';
  ensure(keys.includes(wanted), 'not-found', `No source has the key "${wanted}". ${advice}`);
}

module.exports = {
  version: 1,
  settings: {
    sources: optional(list(source, MAX_SOURCES), []),
    sourceTimeoutMs: optional(integer(1, 60_000), 2000),
    voteTimeoutMs: optional(integer(1, 60_000), 2000),
  },
  checkConfig: ({ sources }) => checkSources(sources),
  initialState: () => ({ data: {} }),

  /** One look and one vote for all the round's requests. Gives the agreed values, as a Map. */
  async prepare({ ctx, config, messages }) {
    const wanted = config.sources.filter((source) =>
      messages.some((message) => message.cmd === 'observe' && message.key === source.key),
    );
    if (wanted.length === 0) return new Map();
    return agree(ctx, {
      keys: wanted.map((source) => source.key),
      ownValues: Promise.all(wanted.map((source) => observe(source, config.sourceTimeoutMs))),
      timeoutMs: config.sourceTimeoutMs + config.voteTimeoutMs,
    });
  },

  commands: {
    observe: {
      fields: { key },
      run({ state, config, ledger, prepared }, { key }) {
        requireSource(config, key);
        if (!prepared.has(key)) return { agreed: false, key, ledger };
        const value = prepared.get(key);
        state.data[key] = { value, ledger };
        return { agreed: true, key, value, ledger };
      },
    },

    read: {
      readOnly: true,
      fields: { key },
      run: ({ state, ledger }, { key }) => ({ key, datum: own(state.data, key) ?? null, ledger }),
    },
  },
};
