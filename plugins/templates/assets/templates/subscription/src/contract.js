// Sells access by the period. Time is counted in ledgers, which every node agrees on.
const { ensure } = require('./runtime/errors');
const { integer, optional, publicKey } = require('./runtime/fields');
const { balanceOf, largestPayout, queuePayout, requireOpen } = require('./runtime/money');
const { requirePayable, transfer } = require('./runtime/money');
const { withMoney } = require('./runtime/money-commands');
const { address, drops } = require('./runtime/money-fields');

const REVENUE = 'revenue';
const MAX_PERIODS_AHEAD = 120;

/** By subscriber, the first ledger without access. */
const expiriesIn = (store) => store.collection('expiries');

/** With no maxDrops, the buyer is taken to know the terms that the contract opened with. */
function requireConsent({ state: { firstTerms }, config }, price, maxDrops) {
  const isDearer =
    config.priceDrops > BigInt(firstTerms.priceDrops) ||
    config.periodLedgers < firstTerms.periodLedgers;
  ensure(
    maxDrops === undefined ? !isDearer : price <= maxDrops,
    'too-dear',
    `That now costs ${price} drops, for periods of ${config.periodLedgers} ledgers. ` +
      'To accept, send that price as "maxDrops".',
  );
}

module.exports = withMoney({
  version: 2,
  settings: {
    priceDrops: optional(drops, 1_000_000n),
    periodLedgers: optional(integer(1, 10 ** 9), 2_592_000),
  },
  initialState: () => ({ firstTerms: null }),
  migrations: {
    1(state, { store }) {
      for (const [user, ledger] of Object.entries(state.expiries)) {
        expiriesIn(store).set(user, ledger);
      }
      delete state.expiries;
    },
  },

  beforeInputs({ state, config: { priceDrops, periodLedgers } }) {
    state.firstTerms ??= { priceDrops: String(priceDrops), periodLedgers };
  },

  commands: {
    subscribe: {
      fields: { periods: optional(integer(1, MAX_PERIODS_AHEAD), 1), maxDrops: optional(drops) },
      run(call, { periods, maxDrops }) {
        const { state, store, caller, config, ledger } = call;
        const price = config.priceDrops * BigInt(periods);
        requireOpen(call);
        requireConsent(call, price, maxDrops);
        transfer(state, caller, REVENUE, price);

        const start = Math.max(expiriesIn(store).get(caller) ?? 0, ledger);
        const expiresAtLedger = start + periods * config.periodLedgers;
        ensure(
          expiresAtLedger - ledger <= MAX_PERIODS_AHEAD * config.periodLedgers,
          'limit',
          `You can pay for up to ${MAX_PERIODS_AHEAD} periods ahead.`,
        );
        expiriesIn(store).set(caller, expiresAtLedger);
        return { subscribed: true, expiresAtLedger, paid: String(price) };
      },
    },

    access: {
      readOnly: true,
      fields: { user: optional(publicKey) },
      run({ store, caller, ledger }, { user = caller }) {
        const expiresAtLedger = expiriesIn(store).get(user) ?? 0;
        const access = ledger < expiresAtLedger;
        return access ? { access, expiresAtLedger, ledger } : { access, ledger };
      },
    },

    plan: {
      readOnly: true,
      run: ({ state, config }) => ({
        priceDrops: String(config.priceDrops),
        periodLedgers: config.periodLedgers,
        revenue: String(balanceOf(state, REVENUE)),
      }),
    },

    collect: {
      adminOnly: true,
      essential: true,
      fields: { destination: address, drops: optional(drops) },
      run(call, { destination, drops: asked }) {
        const [revenue, most] = [balanceOf(call.state, REVENUE), largestPayout(call.state)];
        const amount = asked ?? (revenue < most ? revenue : most);
        ensure(amount > 0n, 'insufficient-funds', 'There is no revenue to collect.');
        requirePayable(call, destination, amount);
        return { payout: queuePayout(call, { from: REVENUE, to: destination, drops: amount }) };
      },
    },
  },
});
