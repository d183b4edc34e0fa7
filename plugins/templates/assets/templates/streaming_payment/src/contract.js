// A payment that vests evenly, ledger by ledger, and is claimed as it does.
const { ensure } = require('./runtime/errors');
const { boolean, id, integer, isPublicKey, optional } = require('./runtime/fields');
const { limitPayoutsFrom, pay, refuseDust, transfer } = require('./runtime/money');
const { pageOf, withMoney } = require('./runtime/money-commands');
const { drops, payee } = require('./runtime/money-fields');
const { addRow, closeRow, createTable, getOpenRow, getRow } = require('./runtime/table');

/** Each payout costs the cluster a fee, so this bounds how many a stranger can cause. */
const MAX_CLAIMS_BY_STRANGERS = 100n;

const accountOf = (stream) => `stream:${stream.id}`;

// From the total each time, so that rounding never adds up over claims.
function vestedOf({ status, total, claimed, startLedger, durationLedgers }, ledger) {
  if (status !== 'open') return BigInt(claimed);
  const elapsed = Math.min(ledger - startLedger, durationLedgers);
  return (BigInt(total) * BigInt(elapsed)) / BigInt(durationLedgers);
}

const claimableOf = (stream, ledger) => vestedOf(stream, ledger) - BigInt(stream.claimed);

function describe(stream, ledger) {
  const vested = String(vestedOf(stream, ledger));
  return { ...stream, vested, claimable: String(claimableOf(stream, ledger)) };
}

/** Pays what has vested. The last of a stream goes however small it is. */
function payVested(call, stream) {
  const { to, owner, total } = stream;
  const amount = claimableOf(stream, call.ledger);
  if (amount === 0n) return undefined;
  stream.claimed = String(BigInt(stream.claimed) + amount);
  if (!isPublicKey(to) && stream.claimed !== total) refuseDust(call, amount);
  return pay(call, { from: accountOf(stream), to, drops: amount, owner });
}

function limitStrangers({ caller, ledger }, stream) {
  if (caller === stream.owner || isPublicKey(stream.to)) return;
  const total = BigInt(stream.total);
  ensure(
    vestedOf(stream, ledger) === total ||
      claimableOf(stream, ledger) * MAX_CLAIMS_BY_STRANGERS >= total,
    'too-early',
    `Until 1/${MAX_CLAIMS_BY_STRANGERS} of the total is claimable, only the payer may claim.`,
  );
}

module.exports = withMoney({
  version: 1,
  initialState: () => ({ streams: createTable('stream') }),

  commands: {
    create: {
      fields: {
        to: payee,
        total: drops,
        durationLedgers: integer(1, 10 ** 10),
        cancellable: optional(boolean, false),
      },
      run(call, terms) {
        const { state, caller, ledger } = call;
        if (!isPublicKey(terms.to)) refuseDust(call, terms.total);
        const stream = addRow(state.streams, caller, {
          ...terms,
          total: String(terms.total),
          claimed: '0',
          startLedger: ledger,
        });
        transfer(state, caller, accountOf(stream), terms.total);
        return { created: stream.id, startLedger: ledger };
      },
    },

    // Open to anyone: the money can go only to the payee, who may have no HotPocket key.
    claim: {
      essential: true,
      fields: { id },
      run(call, fields) {
        const { state, ledger } = call;
        const stream = getOpenRow(state.streams, fields.id);
        const amount = claimableOf(stream, ledger);
        ensure(amount > 0n, 'too-early', 'Nothing more has vested yet.');
        limitStrangers(call, stream);
        limitPayoutsFrom(call, accountOf(stream));
        const payout = payVested(call, stream);
        if (stream.claimed === stream.total) closeRow(state.streams, stream, 'finished');
        return { recorded: true, id: stream.id, drops: String(amount), payout, ledger };
      },
    },

    cancel: {
      essential: true,
      fields: { id },
      run(call, fields) {
        const stream = getOpenRow(call.state.streams, fields.id);
        ensure(call.caller === stream.owner, 'forbidden', 'Only the payer may cancel a stream.');
        ensure(stream.cancellable, 'forbidden', 'This stream was not created as cancellable.');
        const payout = payVested(call, stream);
        const unvested = BigInt(stream.total) - BigInt(stream.claimed);
        transfer(call.state, accountOf(stream), stream.owner, unvested);
        closeRow(call.state.streams, stream, 'cancelled');
        return { cancelled: true, id: stream.id, refunded: String(unvested), payout };
      },
    },

    status: {
      readOnly: true,
      fields: { id },
      run: ({ state, ledger }, fields) => ({
        ...describe(getRow(state.streams, fields.id), ledger),
        ledger,
      }),
    },

    list: {
      readOnly: true,
      fields: { party: optional(payee), fromId: optional(id, 1) },
      run({ state, caller, ledger }, { party = caller, fromId }) {
        const theirs = state.streams.open.filter(({ owner, to }) => [owner, to].includes(party));
        return { streams: pageOf(theirs, fromId).map((row) => describe(row, ledger)), ledger };
      },
    },
  },
});
