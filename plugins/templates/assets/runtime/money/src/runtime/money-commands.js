// The commands that every contract with money has.
const { requireAdmin } = require('./config');
const { ensure } = require('./errors');
const { boolean, check, id, integer, optional, own, publicKey, text } = require('./fields');
const money = require('./money');
const { address, destinationTag, drops, txHash } = require('./money-fields');

const PAGE_SIZE = 100;
const MAX_TAGS = 10_000;
const MAX_PAYOUT_FEE = 100_000_000;

const pageOf = (rows, fromId) =>
  rows
    .filter((row) => row.id >= fromId)
    .sort((a, b) => a.id - b.id)
    .slice(0, PAGE_SIZE);

/** The admin stands in for Xahau only while no settlement hook does that job. */
function byHand(fields, run) {
  return {
    adminOnly: true,
    essential: true,
    fields,
    run(call, values) {
      ensure(
        !call.hasSettlement || money.isSettlementPaused(call),
        'forbidden',
        'Settlement is installed, and does this itself. To try the contract without Xahau, ' +
          'start it with "settleByHand": true in config.override.json.',
      );
      return run(call, values);
    },
  };
}

const bookCommands = {
  'attest-deposit': byHand(
    { txHash, drops, tag: optional(destinationTag), user: optional(publicKey) },
    ({ state }, payment) => {
      const account = money.attestDeposit(state, payment);
      return { credited: true, account, balance: String(money.balanceOf(state, account)) };
    },
  ),

  'mark-paid': byHand({ id, txHash }, ({ state }, payment) => {
    money.markPaid(state, payment.id, payment);
    return { status: 'paid' };
  }),

  'mark-failed': byHand({ id, reason: text(100) }, ({ state }, failure) => ({
    status: money.markFailed(state, failure.id, failure.reason),
  })),

  'retry-payout': {
    adminOnly: true,
    essential: true,
    fields: { id },
    run({ state }, payout) {
      money.retryPayout(state, payout.id);
      return { status: 'queued' };
    },
  },

  'return-payout': {
    essential: true,
    fields: { id },
    run(call, payout) {
      if (!money.isWithdrawalOf(call.state, payout.id, call.caller)) requireAdmin(call);
      return { status: 'returned', account: money.returnPayout(call.state, payout.id) };
    },
  },

  payouts: {
    readOnly: true,
    fields: { fromId: optional(id, 1) },
    run({ state }, { fromId }) {
      const { payouts, history } = state.money;
      return {
        unpaid: payouts.length,
        payouts: pageOf(payouts, fromId),
        history: pageOf(history, fromId),
      };
    },
  },

  books: {
    readOnly: true,
    run: ({ state }) => ({
      ...money.totalsOf(state),
      pool: String(money.balanceOf(state, money.POOL)),
      fees: String(money.balanceOf(state, money.FEES)),
    }),
  },
};

// Tags come from the key, so they are sparse: a mistyped one lands in the pool, not with a stranger.
function tagFor(tags, key) {
  let tag = Number.parseInt(key.slice(2, 10), 16);
  while (Object.hasOwn(tags, tag) && tags[tag] !== key) tag = (tag + 1) >>> 0;
  return tag;
}

const accountCommands = {
  'deposit-tag': {
    run({ state, caller }) {
      const { tags } = state.money;
      const tag = tagFor(tags, caller);
      ensure(
        own(tags, tag) || Object.keys(tags).length < MAX_TAGS,
        'limit',
        'No tags are left. Pay with your public key as the text of a memo.',
      );
      tags[tag] = caller;
      return { tag };
    },
  },

  balance: {
    readOnly: true,
    run: ({ state, caller }) => ({ balance: String(money.balanceOf(state, caller)) }),
  },

  withdraw: {
    essential: true,
    fields: { destination: address, drops },
    run(call, { destination, drops: amount }) {
      money.refuseDust(call, amount);
      money.limitPayoutsFrom(call, call.caller);
      const payment = { from: call.caller, to: destination, drops: amount };
      return { payout: money.queuePayout(call, payment) };
    },
  },
};

const assign = {
  adminOnly: true,
  essential: true,
  fields: { user: publicKey, drops },
  run({ state }, { user, drops: amount }) {
    money.transfer(state, money.POOL, user, amount);
    return { user, balance: String(money.balanceOf(state, user)) };
  },
};

const SETTINGS = {
  minPayoutDrops: optional(drops, 1n),
  payoutFeeDrops: optional((value, name) => BigInt(integer(0, MAX_PAYOUT_FEE)(value, name)), 0n),
  settleByHand: optional(boolean, false),
};

/**
 * Adds the books and their commands to a contract. Without `hasUserAccounts`, every deposit goes
 * to the pool. With `ownsPool`, only the contract's own rules spend the pool: the admin cannot.
 */
function withMoney(contract, { hasUserAccounts = true, ownsPool = false } = {}) {
  return {
    ...contract,
    settings: { ...SETTINGS, ...contract.settings },
    checkConfig(config) {
      const isSound = config.minPayoutDrops > config.payoutFeeDrops;
      check(isSound, 'minPayoutDrops', 'more than "payoutFeeDrops"');
      contract.checkConfig?.(config);
    },
    initialState: () => ({
      ...contract.initialState(),
      money: money.createBooks({ hasUserAccounts }),
    }),
    checkState(state) {
      money.checkBooks(state);
      contract.checkState?.(state);
    },
    commands: {
      ...contract.commands,
      ...(hasUserAccounts ? accountCommands : {}),
      ...(ownsPool ? {} : { assign }),
      ...bookCommands,
    },
  };
}

module.exports = { pageOf, withMoney };
