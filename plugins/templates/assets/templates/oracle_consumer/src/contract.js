// Outside data, as the nodes report it. A caller asks for a look, and never gives a value.
const { numberKey } = require('./runtime');
const { ensure } = require('./runtime/errors');
const { checkSources, feedWitness, source, sourceKey } = require('./runtime/feeds');
const { id, integer, list, optional, own } = require('./runtime/fields');

const MAX_SOURCES = 20;
const MAX_RESULTS = 1000;

function findSource({ sources }, key) {
  const found = sources.find((each) => each.key === key);
  const advice =
    sources.length > 0
      ? `Choose one of: ${sources.map((each) => each.key).join(', ')}.`
      : 'Add one to "sources" in src/config.json: README.md shows how.';
  ensure(found, 'not-found', `No source has the key "${key}". ${advice}`);
  return found;
}

function record({ state, store }, result) {
  const results = store.collection('results');
  results.set(numberKey(result.request), result);
  if (results.size > MAX_RESULTS) results.delete(results.list({ limit: 1 })[0][0]);
  state.latest[result.key] = { request: result.request, status: result.status };
  return result;
}

module.exports = {
  version: 2,
  settings: {
    sources: optional(list(source, MAX_SOURCES), []),
    sourceTimeoutMs: optional(integer(1, 60_000), 2000),
    patienceLedgers: optional(integer(3, 1000), 12),
  },
  checkConfig: ({ sources }) => checkSources(sources),
  initialState: () => ({ data: {}, latest: {} }),
  migrations: {
    1(state) {
      state.latest = {};
    },
  },

  witnesses: {
    // This is the place to act on a value: it runs once for each request, on every node alike.
    feed: feedWitness((step, { number, data: { key } }, value) => {
      const agreed = value !== undefined;
      if (agreed) step.state.data[key] = { value, ledger: step.ledger };
      const status = agreed ? 'agreed' : 'unknown';
      record(step, { request: number, key, status, agreed, value, ledger: step.ledger });
    }),
  },

  commands: {
    observe: {
      fields: { key: sourceKey },
      run(call, { key }) {
        const { state, config, requests, ledger } = call;
        const wanted = findSource(config, key);
        // Those who ask meanwhile share one request, so nobody can flood the nodes.
        const latest = state.latest[key];
        const request =
          latest?.status === 'pending'
            ? latest.request
            : requests.open('feed', wanted, { expiresIn: config.patienceLedgers });
        return record(call, { request, key, status: 'pending', agreed: false, ledger });
      },
    },

    result: {
      readOnly: true,
      fields: { request: id },
      run({ store }, { request }) {
        const result = store.collection('results').get(numberKey(request));
        ensure(result, 'not-found', `Request ${request} is not among the last ${MAX_RESULTS}.`);
        return result;
      },
    },

    read: {
      readOnly: true,
      fields: { key: sourceKey },
      run: ({ state, ledger }, { key }) => ({
        key,
        datum: own(state.data, key) ?? null,
        ...state.latest[key],
        ledger,
      }),
    },
  },
};
