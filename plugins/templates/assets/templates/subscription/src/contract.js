// Sells access by the period. Time is counted in ledgers, which every node agrees on.
const { ensure } = require('./runtime/errors');
const { integer, optional, own, publicKey } = require('./runtime/fields');
const { balanceOf, queuePayout, refuseDust, transfer } = require('./runtime/money');
const { withMoney } = require('./runtime/money-commands');
const { address, drops } = require('./runtime/money-fields');

const REVENUE = 'revenue';
const MAX_SUBSCRIBERS = 20_000;
const MAX_PERIODS_AHEAD = 120;

function dropLapsed(expiries, ledger) {
  for (const user of Object.keys(expiries).sort()) {
    if (expiries[user] <= ledger) delete expiries[user];
  }
}

module.exports = withMoney({
  version: 1,
  settings: {
    priceDrops: optional(drops, 1_000_000n),
    periodLedgers: optional(integer(1, 10 ** 9), 2_592_000),
  },
  // By subscriber, the first ledger without access.
  initialState: () => ({ expiries: {} }),

  commands: {
    subscribe: {
      fields: { periods: optional(integer(1, MAX_PERIODS_AHEAD), 1) },
      run({ state, caller, config, ledger }, { periods }) {
        const price = config.priceDrops * BigInt(periods);
        transfer(state, caller, REVENUE, price);
        dropLapsed(state.expiries, ledger);

        const start = own(state.expiries, caller) ?? ledger;
        const expiresAtLedger = start + periods * config.periodLedgers;
        ensure(
          expiresAtLedger - ledger <= MAX_PERIODS_AHEAD * config.periodLedgers,
          'limit',
          `You can pay for up to ${MAX_PERIODS_AHEAD} periods ahead.`,
        );
        state.expiries[caller] = expiresAtLedger;
        ensure(
          Object.keys(state.expiries).length <= MAX_SUBSCRIBERS,
          'limit',
          'There is no room for another subscriber.',
        );
        return { subscribed: true, expiresAtLedger, paid: String(price) };
      },
    },

    access: {
      readOnly: true,
      fields: { user: optional(publicKey) },
      run({ state, caller, ledger }, { user = caller }) {
        const expiresAtLedger = own(state.expiries, user) ?? 0;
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
      run(call, { destination, drops: amount = balanceOf(call.state, REVENUE) }) {
        ensure(amount > 0n, 'insufficient-funds', 'There is no revenue to collect.');
        refuseDust(call, amount);
        return { payout: queuePayout(call, { from: REVENUE, to: destination, drops: amount }) };
      },
    },
  },
});
