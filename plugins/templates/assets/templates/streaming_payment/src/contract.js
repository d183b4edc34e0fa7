// A payment that vests evenly, ledger by ledger, and is claimed as it does.
const { ensure } = require('./runtime/errors');
const { boolean, id, integer, isPublicKey, optional } = require('./runtime/fields');
const { limitPayoutsFrom, limitPromise, pay, refuseDust, requireOpen } = require('./runtime/money');
const { requirePayable, speaksFor, transfer } = require('./runtime/money');
const { withMoney } = require('./runtime/money-commands');
const { drops, payee } = require('./runtime/money-fields');
const { Records } = require('./runtime/records');

/** Bounds how many payouts a stranger can break a stream into. */
const MAX_CLAIMS_BY_STRANGERS = 100n;

const accountOf = (stream) => `stream:${stream.id}`;
const streamsIn = (store) => new Records(store, { noun: 'stream', partiesOf: ({ to }) => [to] });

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
function payVested(call, stream, sponsor) {
  const { to, owner, total } = stream;
  const amount = claimableOf(stream, call.ledger);
  if (amount === 0n) return undefined;
  stream.claimed = String(BigInt(stream.claimed) + amount);
  if (!isPublicKey(to) && stream.claimed !== total) refuseDust(call, amount);
  return pay(call, { from: accountOf(stream), to, drops: amount, owner, sponsor });
}

/** The payee bears the fees of their own claims and of the last. Any other is its sender's. */
function sponsorOf({ state, caller, ledger }, stream) {
  const isLast = vestedOf(stream, ledger) === BigInt(stream.total);
  return isLast || speaksFor(state, caller, stream.to) ? undefined : caller;
}

function limitStrangers({ state, caller, ledger }, stream) {
  const isParty = caller === stream.owner || speaksFor(state, caller, stream.to);
  if (isParty || isPublicKey(stream.to)) return;
  const total = BigInt(stream.total);
  ensure(
    vestedOf(stream, ledger) === total ||
      claimableOf(stream, ledger) * MAX_CLAIMS_BY_STRANGERS >= total,
    'too-early',
    `Until 1/${MAX_CLAIMS_BY_STRANGERS} of the total is claimable, only its parties may claim.`,
  );
}

module.exports = withMoney({
  version: 2,
  settings: { maxPromiseLedgers: optional(integer(1), 1_296_000) },
  initialState: () => ({}),
  migrations: {
    1(state, { store }) {
      streamsIn(store).adopt(state.streams);
      delete state.streams;
    },
  },

  commands: {
    create: {
      fields: {
        to: payee,
        total: drops,
        durationLedgers: integer(1, 10 ** 10),
        cancellable: optional(boolean, false),
      },
      run(call, terms) {
        const { state, store, caller, config, ledger } = call;
        requireOpen(call);
        limitPromise(config.maxPromiseLedgers, terms.durationLedgers, 'durationLedgers');
        requirePayable(call, terms.to, terms.total);
        const stream = streamsIn(store).add(caller, {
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
        const { store, ledger } = call;
        const stream = streamsIn(store).getOpen(fields.id);
        const amount = claimableOf(stream, ledger);
        ensure(amount > 0n, 'too-early', 'Nothing more has vested yet.');
        limitStrangers(call, stream);
        limitPayoutsFrom(call, accountOf(stream));
        const payout = payVested(call, stream, sponsorOf(call, stream));
        if (stream.claimed === stream.total) streamsIn(store).close(stream, 'finished');
        return { recorded: true, id: stream.id, drops: String(amount), payout, ledger };
      },
    },

    cancel: {
      essential: true,
      fields: { id },
      run(call, fields) {
        const stream = streamsIn(call.store).getOpen(fields.id);
        ensure(call.caller === stream.owner, 'forbidden', 'Only the payer may cancel a stream.');
        ensure(stream.cancellable, 'forbidden', 'This stream was not created as cancellable.');
        const payout = payVested(call, stream, undefined);
        const unvested = BigInt(stream.total) - BigInt(stream.claimed);
        transfer(call.state, accountOf(stream), stream.owner, unvested);
        streamsIn(call.store).close(stream, 'cancelled');
        return { cancelled: true, id: stream.id, refunded: String(unvested), payout };
      },
    },

    status: {
      readOnly: true,
      fields: { id },
      run: ({ store, ledger }, fields) => ({
        ...describe(streamsIn(store).get(fields.id), ledger),
        ledger,
      }),
    },

    list: {
      readOnly: true,
      fields: { party: optional(payee), fromId: optional(id, 1) },
      run({ store, caller, ledger }, { party = caller, fromId }) {
        const theirs = streamsIn(store).open({ party, fromId });
        return { streams: theirs.map((row) => describe(row, ledger)), ledger };
      },
    },
  },
});
