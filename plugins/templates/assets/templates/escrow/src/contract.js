// Holds a payer's money until a ledger, then releases it to the beneficiary, or refunds it.
const { ensure } = require('./runtime/errors');
const { check, id, isPublicKey, ledgerNumber, optional, publicKey } = require('./runtime/fields');
const { pay, refuseDust, requireRoomInQueue, transfer } = require('./runtime/money');
const { pageOf, withMoney } = require('./runtime/money-commands');
const { drops, payee } = require('./runtime/money-fields');
const { addRow, closeRow, createTable, getOpenRow, getRow } = require('./runtime/table');

/** About 30 days of 2-second ledgers. */
const DEFAULT_RELEASE_WINDOW = 1_296_000;

const accountOf = (escrow) => `escrow:${escrow.id}`;
const partiesOf = ({ owner, beneficiary, arbiter }) => [owner, beneficiary, arbiter];

function requireRefundRight({ caller, ledger }, escrow) {
  if (caller === escrow.beneficiary || caller === escrow.arbiter) return;
  ensure(caller === escrow.owner, 'forbidden', 'Only a party to the escrow may refund it.');
  ensure(
    ledger >= escrow.refundLedger,
    'too-early',
    `The payer may take this back from ledger ${escrow.refundLedger}, and this is ${ledger}. ` +
      'Until then, only the beneficiary or the arbiter may refund it.',
  );
}

module.exports = withMoney({
  version: 1,
  initialState: () => ({ escrows: createTable('escrow') }),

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
        const { state, caller, config, ledger } = call;
        const { beneficiary, amount, releaseLedger } = terms;
        const refundLedger = terms.refundLedger ?? releaseLedger + DEFAULT_RELEASE_WINDOW;
        check(releaseLedger >= ledger, 'releaseLedger', `this ledger (${ledger}) or a later one`);
        check(refundLedger > releaseLedger, 'refundLedger', 'after releaseLedger');
        if (!isPublicKey(beneficiary)) {
          refuseDust(call, amount);
          requireRoomInQueue(state);
        }

        const escrow = addRow(state.escrows, caller, {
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

    // Open to anyone: the money can go only to the beneficiary, who may have no HotPocket key.
    release: {
      essential: true,
      fields: { id },
      run(call, fields) {
        const escrow = getOpenRow(call.state.escrows, fields.id);
        const { beneficiary: to, amount, owner, releaseLedger } = escrow;
        ensure(
          call.ledger >= releaseLedger,
          'too-early',
          `This is held until ledger ${releaseLedger}, and this is ${call.ledger}.`,
        );
        const payment = { from: accountOf(escrow), to, drops: BigInt(amount), owner };
        // Or a payer could keep the queue full until refundLedger, and take the money back.
        const payout = pay(call, { ...payment, isPromised: true });
        escrow.payoutId = payout?.id;
        closeRow(call.state.escrows, escrow, 'released');
        return { released: escrow.id, to, amount, payout };
      },
    },

    refund: {
      essential: true,
      fields: { id },
      run(call, fields) {
        const escrow = getOpenRow(call.state.escrows, fields.id);
        requireRefundRight(call, escrow);
        transfer(call.state, accountOf(escrow), escrow.owner, BigInt(escrow.amount));
        closeRow(call.state.escrows, escrow, 'refunded');
        return { refunded: escrow.id, to: escrow.owner, amount: escrow.amount };
      },
    },

    status: {
      readOnly: true,
      fields: { id },
      run: ({ state, ledger }, fields) => ({ ...getRow(state.escrows, fields.id), ledger }),
    },

    list: {
      readOnly: true,
      fields: { party: optional(payee), fromId: optional(id, 1) },
      run({ state, caller }, { party = caller, fromId }) {
        const theirs = state.escrows.open.filter((escrow) => partiesOf(escrow).includes(party));
        return { escrows: pageOf(theirs, fromId) };
      },
    },
  },
});
