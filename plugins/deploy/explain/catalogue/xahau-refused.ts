import type { ErrorEntry } from '../extension-point.js';

/** Xahau's codes for a transaction that reached no ledger, and the five families. */
export const XAHAU_REFUSED: readonly ErrorEntry[] = [
  {
    id: 'tef-past-sequence',
    match: [
      'tefPAST_SEQ',
      'tefALREADY',
      'This sequence number has already passed',
      'The exact transaction was already in this ledger',
    ],
    cause:
      'This Sequence is used already, perhaps by this very transaction or by another node of the cluster.',
    fix: "See whether it paid, in the account's history, before you retry. Only if it did not, build it again with the current Sequence.",
  },
  {
    id: 'tef-max-ledger',
    match: [
      'tefMAX_LEDGER',
      'Ledger sequence too high',
      "is greater than the transaction's LastLedgerSequence",
    ],
    cause: "The transaction's LastLedgerSequence passed before it was validated.",
    fix: 'Confirm that it is in no ledger, then build it again with the same Sequence, a later LastLedgerSequence and a current fee.',
  },
  {
    id: 'tef-bad-quorum',
    match: ['tefBAD_QUORUM', 'Signatures provided do not meet the quorum'],
    cause: "The signers' weights add up to less than the account's quorum.",
    fix: 'Collect more signatures over the same bytes.',
  },
  {
    id: 'tef-bad-signer',
    match: ['tefBAD_SIGNATURE', 'A signature is provided for a non-signer'],
    cause: 'A signature comes from an account that is not in the signer list.',
    fix: "Compare the nodes' signer keys with the account's current signer list.",
  },
  {
    id: 'tef-not-multisigning',
    match: ['tefNOT_MULTI_SIGNING', 'Account has no appropriate list of multi-signers'],
    cause: 'The transaction is multisigned, but the account has no signer list.',
    fix: 'Send a SignerListSet first, on this network.',
  },
  {
    id: 'tef-bad-auth',
    match: ['tefBAD_AUTH', 'tefBAD_AUTH_MASTER', 'public key is not authorized'],
    cause:
      "The signing key does not belong to this account. The secret is another account's, or was derived with the wrong algorithm.",
    fix: "Use this account's secret, and check the key type (secp256k1 or ed25519).",
  },
  {
    id: 'tef-master-disabled',
    match: ['tefMASTER_DISABLED', 'Master key is disabled'],
    cause: 'The transaction is signed with the master key, which this account has disabled.',
    fix: 'Sign with its regular key or its signer list.',
  },
  {
    id: 'ticket-missing',
    match: ['tefNO_TICKET', 'terPRE_TICKET', 'temSEQ_AND_TICKET'],
    cause: 'The ticket is used up or not yet created, or was sent together with a Sequence.',
    fix: 'Use a ticket that account_objects lists, with Sequence 0.',
  },
  {
    id: 'tef-wrong-prior',
    match: ['tefWRONG_PRIOR'],
    cause: "AccountTxnID is not the hash of the account's last transaction.",
    fix: 'See what else the account has sent, then build it again.',
  },
  {
    id: 'tel-fee',
    match: ['telINSUF_FEE_P', 'Fee insufficient'],
    cause: 'The fee is too low. On Xahau it must also cover the Hooks that run, and each signer.',
    fix: "Ask the server's fee method with the tx_blob, and use what it gives.",
  },
  {
    id: 'tel-queue',
    match: [/\btelCAN_NOT_QUEUE(?:_(?:BLOCKS|BLOCKED|FEE|FULL))?\b/, 'Can not queue at this time'],
    cause:
      'The fee is too low for the open ledger, and the server could not queue the transaction.',
    fix: "Wait for the account's queued transactions, or submit again with a higher fee and the same Sequence.",
  },
  {
    id: 'tel-network',
    match: [
      'telREQUIRES_NETWORK_ID',
      'telWRONG_NETWORK',
      'must include a correct NetworkID',
      'specifies a Network ID that differs',
    ],
    cause: "The transaction's NetworkID is missing, or is not this server's.",
    fix: 'Set NetworkID to 21337 for Xahau mainnet or 21338 for testnet, and sign again.',
  },
  {
    id: 'tel-not-xahau',
    match: ['telNETWORK_ID_MAKES_TX_NON_CANONICAL'],
    cause:
      "This server's network takes no NetworkID, so it is not Xahau; it is probably the XRP Ledger.",
    fix: 'Connect to a Xahau server.',
  },
  {
    id: 'tem-amount',
    match: ['temBAD_AMOUNT', 'Malformed: Bad amount', 'Can only send positive amounts'],
    cause: 'The amount is zero, negative or in the wrong form.',
    fix: 'Send a positive string of whole drops for XAH, or {currency, issuer, value} for a token.',
  },
  {
    id: 'tem-fee',
    match: ['temBAD_FEE'],
    cause: 'Fee is negative or is not XAH.',
    fix: 'Set it to a string of whole drops.',
  },
  {
    id: 'tem-currency',
    match: ['temBAD_CURRENCY', 'temBAD_ISSUER', 'temBAD_LIMIT'],
    cause:
      'The currency, issuer or limit is invalid, or is not the currency that the seller asks for.',
    fix: 'Use "EVR" with this network\'s EVR issuer and a positive value. XAH is never written as a token.',
  },
  {
    id: 'tem-signer-list',
    match: ['temBAD_QUORUM', 'temBAD_SIGNER', 'temBAD_WEIGHT'],
    cause:
      'The signer list is invalid: its quorum cannot be reached, a weight is not positive, or a signer is repeated or is the account itself.',
    fix: 'List 1 to 32 other, different accounts with positive weights, and a quorum of at most their sum.',
  },
  {
    id: 'tem-signature',
    match: ['temBAD_SIGNATURE', 'fails local checks: Invalid signature', 'Unsorted Signers array'],
    cause:
      'The signature does not fit the transaction: it changed after signing, or the signers are out of order.',
    fix: 'Fill in every field and then sign. For multisigning, leave SigningPubKey empty and sort Signers by account id.',
  },
  {
    id: 'tem-self',
    match: ['temDST_IS_SRC', 'temREDUNDANT'],
    cause: 'The transaction would do nothing: its destination or issuer is the sending account.',
    fix: 'Use another account as the destination.',
  },
  {
    id: 'tem-destination',
    match: ['temDST_NEEDED', 'temINVALID_ACCOUNT_ID', 'temBAD_SRC_ACCOUNT'],
    cause: 'An account field is missing or invalid.',
    fix: 'Set Account and Destination to valid r-addresses.',
  },
  {
    id: 'tem-native-options',
    match: [/\btemBAD_SEND_(?:NATIVE|XRP)_[A-Z_]{3,12}/],
    cause: 'A plain XAH payment has an option that is only for token payments.',
    fix: 'Remove SendMax, Paths, and the partial-payment, limit-quality and no-direct flags.',
  },
  {
    id: 'tem-flag',
    match: ['temINVALID_FLAG'],
    cause: 'Flags holds a bit that this transaction type does not have.',
    fix: "Use only this type's flags. AccountSet options go in SetFlag.",
  },
  {
    id: 'tem-disabled',
    match: ['temDISABLED', 'temUNKNOWN'],
    cause: 'The transaction needs a feature that is not enabled on this network.',
    fix: "Check that the server is Xahau's, and use what it has, such as URITokens in place of NFTokens.",
  },
  {
    id: 'tem-hook-size',
    match: ['temHOOK_DATA_TOO_LARGE'],
    cause: "The Hook's wasm is larger than the ledger takes.",
    fix: 'Build it for size and strip it with the hook cleaner.',
  },
  {
    id: 'tem-malformed',
    match: ['temMALFORMED', 'temINVALID', 'Malformed transaction'],
    cause:
      'A field is missing, not allowed or invalid for this transaction type. For SetHook, the wasm may have failed the guard check.',
    fix: "Compare it with the type's reference. For a Hook, run the cleaner and guard checker, and write parameters as hex.",
  },
  {
    id: 'ter-pre-sequence',
    match: ['terPRE_SEQ', 'Missing/inapplicable prior transaction'],
    cause:
      "The Sequence is ahead of the account's, so an earlier transaction is missing. This one may still apply.",
    fix: 'Send the earlier transaction, and do not send this payment again under another Sequence.',
  },
  {
    id: 'ter-no-account',
    match: [
      'ACC_NOT_FOUND',
      'terNO_ACCOUNT',
      'actNotFound',
      'Account not found',
      'The source account does not exist',
    ],
    cause:
      'The account does not exist on this network: it was never funded, or you are on the wrong network.',
    fix: 'Check EV_NETWORK, and fund the account with at least 1 XAH.',
    operatorFix:
      "Check the host's address, and activate its account with XAH on the network of its Xahau server.",
  },
  {
    id: 'ter-queued',
    match: ['terQUEUED', 'Held until escalated fee drops'],
    cause: 'The server has queued the transaction until fees fall. It has not failed.',
    fix: 'Wait until it is validated or its LastLedgerSequence has passed. Do not send it again under a new Sequence.',
  },
  {
    id: 'ter-no-hook',
    match: ['terNO_HOOK', 'No hook with that hash exists', /No hook exists with the specified/i],
    cause: 'No Hook with that HookHash is on this network.',
    fix: 'Check the hash and network, or install the wasm itself with CreateCode.',
  },
  {
    id: 'transaction-not-found',
    match: ['txnNotFound'],
    cause:
      "The server does not know the transaction: it is not validated yet, was dropped, or is older than the server's history.",
    fix: 'Wait until its LastLedgerSequence has passed, and ask a server with full history before you send it again.',
  },
  {
    id: 'tec',
    kind: 'fallback',
    match: [/\btec[A-Z][A-Z_]{2,60}\b/],
    cause:
      'A tec code: the transaction is in the ledger but failed. Its fee and Sequence are spent, and nothing else changed.',
    fix: "Look the code up in Xahau's result codes, fix that condition, and send a new transaction.",
  },
  {
    id: 'tef',
    kind: 'fallback',
    match: [/\btef[A-Z][A-Z_]{2,60}\b/],
    cause:
      'A tef code: the transaction was not applied, and cannot be as it stands. An earlier copy may have been.',
    fix: "Check the account's history first, then correct it and sign again.",
  },
  {
    id: 'tel',
    kind: 'fallback',
    match: [/\btel[A-Z][A-Z_]{2,60}\b/],
    cause:
      'A tel code: this one server refused the transaction and did not pass it on. No fee was taken.',
    fix: 'Correct what the code names, or submit the same transaction later or to another server.',
  },
  {
    id: 'tem',
    kind: 'fallback',
    match: [/\btem[A-Z][A-Z_]{2,60}\b/],
    cause: 'A tem code: the transaction is malformed, and can never succeed. No fee was taken.',
    fix: 'Correct the field that the code names, and sign again.',
  },
  {
    id: 'ter',
    kind: 'fallback',
    match: [/\bter[A-Z][A-Z_]{2,60}\b/],
    cause: 'A ter code: the transaction could not be applied yet, but may still be.',
    fix: 'Wait until it is validated or its LastLedgerSequence has passed before you send anything in its place.',
  },
];
