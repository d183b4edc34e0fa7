const { createHash } = require('node:crypto');

const ACCOUNT_ZERO = 'rrrrrrrrrrrrrrrrrrrrrhoLvTp';

/** Why the ledger would drop this payout with no result to read, or null. */
function whyUnpayable(payout, account) {
  if (payout.destination === ACCOUNT_ZERO) return 'temDST_NEEDED: account zero cannot be paid';
  return payout.destination === account ? 'temREDUNDANT: the account cannot pay itself' : null;
}

/** The one Payment that all nodes sign. With no flags, it delivers its whole Amount or nothing. */
function paymentFor(payout, { contractId, settings, sequence, fee, lastLedger }) {
  return {
    TransactionType: 'Payment',
    NetworkID: settings.networkId,
    Account: settings.account,
    Destination: payout.destination,
    ...(Number.isInteger(payout.tag) ? { DestinationTag: payout.tag } : {}),
    Amount: payout.drops,
    InvoiceID: createHash('sha256').update(`${contractId}${payout.id}`).digest('hex').toUpperCase(),
    Sequence: sequence,
    Fee: String(fee),
    LastLedgerSequence: lastLedger,
    SigningPubKey: '',
  };
}

module.exports = { paymentFor, whyUnpayable };
