import type { ErrorEntry } from '../extension-point.js';

/** Xahau's tec codes, with the texts that the server gives for them, and what Hooks say. */
export const XAHAU_FAILED: readonly ErrorEntry[] = [
  {
    id: 'tec-insufficient-funds',
    match: [
      'tecINSUFFICIENT_FUNDS',
      'Not enough funds available to complete requested transaction',
    ],
    cause:
      'The account holds less than the purchase costs. For a lease, its EVR is below the price or it has no EVR trust line.',
    fix: 'Add the EVR trust line and enough EVR, then try again.',
  },
  {
    id: 'tec-path-dry',
    match: ['tecPATH_DRY', 'tecPATH_PARTIAL', 'Path could not send'],
    cause:
      'The token payment cannot be delivered: the sender or receiver has no trust line for it, the limit is too low, or the sender holds too little.',
    fix: 'Set the EVR trust line on both accounts, check the issuer, and add EVR.',
  },
  {
    id: 'tec-reserve',
    match: [
      'tecINSUFFICIENT_RESERVE',
      'tecINSUF_RESERVE_LINE',
      'tecINSUF_RESERVE_OFFER',
      'tecNO_LINE_INSUF_RESERVE',
      'Insufficient reserve to',
      'Too little reserve to create it',
    ],
    cause:
      'The account has too little XAH for the reserve on one more ledger object, such as a trust line, lease, offer or signer list.',
    fix: 'Add XAH: 1 for the account and 0.2 for each object, with fees on top.',
  },
  {
    id: 'tec-seller-reserve',
    match: ['tecINSUF_RESERVE_SELLER'],
    cause:
      'The seller, which for a lease is the host, has too little XAH reserve to complete the sale.',
    fix: 'Choose another host.',
  },
  {
    id: 'tec-unfunded',
    match: [
      'tecUNFUNDED_PAYMENT',
      'tecUNFUNDED',
      'tecUNFUNDED_OFFER',
      'Insufficient balance to send',
    ],
    cause: 'The amount is more than the account can spend, which is its balance less the reserve.',
    fix: 'Add XAH (or EVR, if that is what is sent), or send less.',
  },
  {
    id: 'tec-fee-balance',
    match: [
      'tecINSUFF_FEE',
      'terINSUF_FEE_B',
      'telCAN_NOT_QUEUE_BALANCE',
      "Account balance can't pay fee",
      'Insufficient balance to pay',
    ],
    cause: 'The account has too little XAH to pay the fee.',
    fix: 'Add XAH, then submit again.',
  },
  {
    id: 'tec-hook-rejected',
    match: [
      'tecHOOK_REJECTED',
      'Rejected by hook',
      /\bhook (?:has )?(?:rejected|rolled back|rollback)\b/i,
    ],
    cause:
      'A Hook on the sending or receiving account rolled the transaction back. The fee and Sequence are spent.',
    fix: "Decode HookReturnString (hex) in the metadata's HookExecutions for the reason. A spending guardrail also refuses EVR payments, and so lease extensions.",
  },
  {
    id: 'hook-guard',
    match: ['GUARD_VIOLATION'],
    cause: 'A loop in the Hook ran more often than its guard allows, so the Hook was rolled back.',
    fix: 'Give each loop a GUARD with its true maximum, counting the loops around it, and install the Hook again.',
  },
  {
    id: 'guardrail-limit',
    match: ['over per-tx spend limit'],
    cause: 'The guardrail Hook refused a payment above its LIM parameter.',
    fix: 'Pay less at a time, or install the Hook again with a higher LIM.',
  },
  {
    id: 'guardrail-policy',
    match: ['destination not in policy', 'native amount only', 'missing hook param'],
    cause:
      'The guardrail Hook refused the payment: it goes to another account than DST, is not XAH, or LIM is missing or not 8 bytes.',
    fix: 'Pay XAH to the allowed account, or install the Hook with the right parameters. Pay for leases from an account without it.',
  },
  {
    id: 'tec-tag-needed',
    match: ['tecDST_TAG_NEEDED', 'A destination tag is required'],
    cause: 'The receiving account takes only payments with a destination tag.',
    fix: 'Set DestinationTag to the number that the receiver gave you.',
  },
  {
    id: 'tec-no-destination',
    match: [
      'tecNO_DST',
      'tecNO_DST_INSUF_NATIVE',
      'tecNO_DST_INSUF_XRP',
      'telNO_DST_PARTIAL',
      'tecNO_TARGET',
      'Destination does not exist',
    ],
    cause:
      'The receiving account does not exist on this network, and this transaction cannot create it.',
    fix: 'Check the address and network. To create the account, first pay it at least the reserve of 1 XAH.',
  },
  {
    id: 'tec-no-line',
    match: ['tecNO_LINE', 'terNO_LINE', 'tecNO_LINE_REDUNDANT', 'tecNO_ISSUER'],
    cause: 'The trust line, or its issuer, does not exist on this network.',
    fix: "Check the issuer's address, and send a TrustSet with a limit above 0.",
  },
  {
    id: 'tec-token-blocked',
    match: ['tecNO_AUTH', 'terNO_AUTH', 'tecFROZEN', 'tecLOCKED', 'terNO_RIPPLE'],
    cause:
      "The token's issuer does not allow this transfer: the trust line is unauthorised or frozen, or rippling is off.",
    fix: "Check the issuer's address, and ask the issuer to authorise or unfreeze the line.",
  },
  {
    id: 'tec-no-permission',
    match: ['tecNO_PERMISSION', 'No permission to perform requested operation'],
    cause:
      'The account may not do this: the object is not its own or not for sale to it, the receiver requires deposit authorisation, or the time is not yet due.',
    fix: "Check who owns the object and the receiver's flags. For a lease that someone else has just bought, acquire again.",
  },
  {
    id: 'tec-no-entry',
    match: ['tecNO_ENTRY', 'tecOBJECT_NOT_FOUND', 'entryNotFound', 'No matching entry found'],
    cause:
      'The ledger object does not exist. A lease token may have been burnt or replaced since it was listed.',
    fix: 'Look it up again on the right network, and use its current id.',
  },
  {
    id: 'tec-payment-too-low',
    match: ['tecINSUFFICIENT_PAYMENT', 'The payment is not sufficient'],
    cause: "The amount offered is below the seller's price.",
    fix: 'Read the lease offer again, and pay its full price.',
  },
  {
    id: 'tec-duplicate',
    match: ['tecDUPLICATE', 'Ledger object already exists'],
    cause: 'The ledger object exists already, such as a URIToken with this issuer and URI.',
    fix: 'Use the existing one, or change what identifies it.',
  },
  {
    id: 'tec-expired',
    match: ['tecEXPIRED', 'temBAD_EXPIRATION'],
    cause: 'The expiration time is invalid or has passed.',
    fix: 'Use a future time, in seconds since 1 January 2000.',
  },
  {
    id: 'tec-last-key',
    match: ['tecNO_ALTERNATIVE_KEY', 'tecNO_REGULAR_KEY'],
    cause: 'This would leave the account with no way to sign.',
    fix: 'Set a signer list or regular key before you disable the master key or remove the last other key.',
  },
  {
    id: 'tec-master-key',
    match: ['tecNEED_MASTER_KEY'],
    cause: 'Only the master key may do this, as with disabling the master key itself.',
    fix: 'Sign it with the master key, not with a regular key or signers.',
  },
  {
    id: 'tec-obligations',
    match: ['tecHAS_OBLIGATIONS', 'tecOWNERS', 'terOWNERS', 'tecHAS_HOOK_STATE'],
    cause:
      'The account still owns ledger objects, such as trust lines, tokens or Hook state, that block this change.',
    fix: 'List them with account_objects, and remove them first.',
  },
  {
    id: 'tec-too-soon',
    match: ['tecTOO_SOON'],
    cause:
      'It is too early for this operation. An account, for one, cannot be deleted until 256 ledgers after its Sequence.',
    fix: 'Wait, then send a new transaction.',
  },
  {
    id: 'tec-too-large',
    match: ['tecDIR_FULL', 'tecOVERSIZE', 'tefTOO_BIG'],
    cause:
      "The transaction or the account's directory would hold more objects than the ledger allows.",
    fix: 'Remove objects that you no longer need, or split the work.',
  },
  {
    id: 'tec-requires-flag',
    match: ['tecREQUIRES_FLAG'],
    cause:
      'The transaction needs a flag that is not set. SetHook needs hsfOverride to replace or delete a Hook.',
    fix: 'Set Flags to 1 in the Hook object, if you mean to replace what is in that slot.',
  },
  {
    id: 'tec-precision',
    match: ['tecPRECISION_LOSS'],
    cause: 'The amounts differ so much in size that adding them would lose digits.',
    fix: 'Use a larger amount, or one with fewer decimal places.',
  },
  {
    id: 'tec-killed',
    match: ['tecKILLED'],
    cause: 'A fill-or-kill or immediate offer could not be filled at that price.',
    fix: 'Offer a better price or a smaller amount.',
  },
  {
    id: 'tec-condition',
    match: ['tecCRYPTOCONDITION_ERROR'],
    cause: "The escrow's fulfillment is malformed or does not match its condition.",
    fix: 'Send the original Condition with its matching Fulfillment.',
  },
];
