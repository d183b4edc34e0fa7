// Splits what comes in among recipients by weight, to the exact drop.
const { ensure } = require('./runtime/errors');
const { check, integer, isPublicKey, list, object } = require('./runtime/fields');
const { balanceOf, canQueueFrom, largestPayout, POOL, queuePayout } = require('./runtime/money');
const { requireOpen, requirePayable, smallestPayout, sum, transfer } = require('./runtime/money');
const { withMoney } = require('./runtime/money-commands');
const { drops, payee } = require('./runtime/money-fields');

const MAX_RECIPIENTS = 50;
const MAX_WEIGHT = 1_000_000_000;

/** A share for an address waits in an account of its own, until it is worth a payout. */
const accountOf = (addr) => (isPublicKey(addr) ? addr : `share:${addr}`);

/** Each share is rounded down, and the last recipient gets what is left. */
function sharesOf(amount, recipients) {
  const totalWeight = sum(recipients.map(({ weight }) => weight));
  const shares = recipients
    .slice(0, -1)
    .map(({ weight }) => (amount * BigInt(weight)) / totalWeight);
  return [...shares, amount - sum(shares)];
}

function split(state, from, amount) {
  const shares = sharesOf(amount, state.recipients);
  return state.recipients.map(({ addr }, at) => {
    transfer(state, from, accountOf(addr), shares[at]);
    if (!isPublicKey(addr) && shares[at] > 0n && !state.owed.includes(addr)) state.owed.push(addr);
    return { addr, drops: String(shares[at]) };
  });
}

function splitPool(state) {
  if (state.recipients.length > 0) split(state, POOL, balanceOf(state, POOL));
}

function payShares(call) {
  const { state } = call;
  const [least, most] = [smallestPayout(call), largestPayout(state)];
  for (const addr of state.owed) {
    const from = accountOf(addr);
    const owed = balanceOf(state, from);
    // A former recipient's share will never grow, so it goes however small it is.
    const canGrow = state.recipients.some((recipient) => recipient.addr === addr);
    if ((canGrow && owed < least) || !canQueueFrom(state, from)) continue;
    queuePayout(call, { from, to: addr, drops: owed < most ? owed : most, owner: POOL });
  }
  state.owed = state.owed.filter((addr) => balanceOf(state, accountOf(addr)) > 0n);
}

const recipient = object({ addr: payee, weight: integer(1, MAX_WEIGHT) });

const contract = {
  version: 1,
  // `owed` lists the addresses whose shares are not yet in the payout queue.
  initialState: () => ({ recipients: [], owed: [] }),

  commands: {
    'set-recipients': {
      adminOnly: true,
      essential: true,
      fields: { recipients: list(recipient, MAX_RECIPIENTS) },
      run(call, { recipients }) {
        const { state } = call;
        const distinct = new Set(recipients.map(({ addr }) => addr)).size;
        const isSound = distinct > 0 && distinct === recipients.length;
        check(isSound, 'recipients', 'a list of one or more, with no addr twice');
        for (const { addr } of recipients) requirePayable(call, addr, smallestPayout(call));
        // What has come in already belongs to the old list.
        splitPool(state);
        state.recipients = recipients;
        return { recipients };
      },
    },

    deposit: {
      fields: { drops },
      run(call, { drops: amount }) {
        const { state, caller } = call;
        requireOpen(call);
        ensure(
          state.recipients.length > 0,
          'no-recipients',
          'The admin has set no recipients yet.',
        );
        return { split: split(state, caller, amount) };
      },
    },

    recipients: {
      readOnly: true,
      run: ({ state }) => ({
        recipients: state.recipients,
        owed: state.owed.map((addr) => ({
          addr,
          drops: String(balanceOf(state, accountOf(addr))),
        })),
      }),
    },
  },

  afterInputs(call) {
    splitPool(call.state);
    payShares(call);
  },
};

module.exports = withMoney(contract, { ownsPool: true });
