// Holds a payer's money until a ledger, then releases it to the beneficiary, or refunds it.
const { ensure } = require('./runtime/errors');
const { check, id, integer, ledgerNumber, optional, publicKey } = require('./runtime/fields');
const { limitPromise, pay, requireOpen, requirePayable } = require('./runtime/money');
const { speaksFor, transfer } = require('./runtime/money');
const { withMoney } = require('./runtime/money-commands');
const { drops, payee } = require('./runtime/money-fields');
const { Records } = require('./runtime/records');

/** About 30 days of 2-second ledgers. */
const RELEASE_WINDOW = 1_296_000;

const accountOf = (escrow) => `escrow:${escrow.id}`;
const escrowsIn = (store) =>
  new Records(store, { noun: 'escrow', partiesOf: (row) => [row.beneficiary, row.arbiter] });

/** One whom the payer named could be the payer's second key, so the beneficiary must accept them. */
function isArbiter({ caller, config }, escrow) {
  return caller === escrow.arbiter && (escrow.isArbiterAccepted || caller === config.admin);
}

function requireRefundRight(call, escrow) {
  const { state, caller, ledger } = call;
  if (speaksFor(state, caller, escrow.beneficiary) || isArbiter(call, escrow)) return;
  ensure(
    caller !== escrow.arbiter,
    'forbidden',
    'The beneficiary has not accepted you as arbiter.',
  );
  ensure(caller === escrow.owner, 'forbidden', 'Only a party to the escrow may refund it.');
  ensure(
    ledger >= escrow.refundLedger,
    'too-early',
    `The payer may take this back from ledger ${escrow.refundLedger}, and this is ${ledger}. ` +
      'Until then, only the beneficiary or the arbiter may refund it.',
  );
}

module.exports = withMoney({
  version: 2,
  settings: { maxPromiseLedgers: optional(integer(1), 1_296_000) },
  initialState: () => ({}),
  migrations: {
    1(state, { store }) {
      escrowsIn(store).adopt(state.escrows);
      delete state.escrows;
    },
  },

  commands: {
    create: {
      fields: {
        beneficiary: payee,
        amount: drops,
        releaseLedger: ledgerNumber,
        refundLedger: optional(ledgerNumber),
        arbiter: optional(publicKey),
      },
      run(call, terms) {
        const { state, store, caller, config, ledger } = call;
        const { beneficiary, amount, releaseLedger } = terms;
        const refundLedger = terms.refundLedger ?? releaseLedger + RELEASE_WINDOW;
        requireOpen(call);
        check(releaseLedger >= ledger, 'releaseLedger', `this ledger (${ledger}) or a later one`);
        limitPromise(config.maxPromiseLedgers, releaseLedger - ledger, 'releaseLedger');
        check(refundLedger > releaseLedger, 'refundLedger', 'after releaseLedger');
        requirePayable(call, beneficiary, amount);

        const escrow = escrowsIn(store).add(caller, {
          beneficiary,
          amount: String(amount),
          releaseLedger,
          refundLedger,
          // A payer who judged their own escrow could take it back at will.
          arbiter: terms.arbiter ?? (config.admin === caller ? undefined : config.admin),
        });
        check(escrow.arbiter !== caller, 'arbiter', 'someone other than the payer');
        transfer(state, caller, accountOf(escrow), amount);
        return { created: escrow.id, releaseLedger, refundLedger };
      },
    },

    'accept-arbiter': {
      essential: true,
      fields: { id },
      run({ state, store, caller }, fields) {
        const escrow = escrowsIn(store).getOpen(fields.id);
        const isBeneficiary = speaksFor(state, caller, escrow.beneficiary);
        ensure(isBeneficiary, 'forbidden', 'Only the beneficiary may accept the arbiter.');
        ensure(escrow.arbiter, 'not-found', 'This escrow has no arbiter.');
        escrow.isArbiterAccepted = true;
        return { accepted: escrow.arbiter };
      },
    },

    // Open to anyone: the money can go only to the beneficiary, who may have no HotPocket key.
    release: {
      essential: true,
      fields: { id },
      run(call, fields) {
        const escrows = escrowsIn(call.store);
        const escrow = escrows.getOpen(fields.id);
        const { beneficiary: to, amount, owner, releaseLedger } = escrow;
        ensure(
          call.ledger >= releaseLedger || call.caller === owner || isArbiter(call, escrow),
          'too-early',
          `This is held until ledger ${releaseLedger}, and this is ${call.ledger}. ` +
            'Until then, only the payer or the arbiter may release it.',
        );
        const payout = pay(call, { from: accountOf(escrow), to, drops: BigInt(amount), owner });
        escrow.payoutId = payout?.id;
        escrows.close(escrow, 'released');
        return { released: escrow.id, to, amount, payout };
      },
    },

    refund: {
      essential: true,
      fields: { id },
      run(call, fields) {
        const escrows = escrowsIn(call.store);
        const escrow = escrows.getOpen(fields.id);
        requireRefundRight(call, escrow);
        transfer(call.state, accountOf(escrow), escrow.owner, BigInt(escrow.amount));
        escrows.close(escrow, 'refunded');
        return { refunded: escrow.id, to: escrow.owner, amount: escrow.amount };
      },
    },

    status: {
      readOnly: true,
      fields: { id },
      run: ({ store, ledger }, fields) => ({ ...escrowsIn(store).get(fields.id), ledger }),
    },

    list: {
      readOnly: true,
      fields: { party: optional(payee), fromId: optional(id, 1) },
      run: ({ store, caller }, { party = caller, fromId }) => ({
        escrows: escrowsIn(store).open({ party, fromId }),
      }),
    },
  },
});
