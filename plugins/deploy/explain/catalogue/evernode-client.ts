import type { ErrorEntry } from '../extension-point.js';

/** evernode-js-client and the Xahau libraries under it, apart from leases. */
export const EVERNODE_CLIENT: readonly ErrorEntry[] = [
  {
    id: 'network-name',
    match: ['Invalid network:'],
    cause: "The network's name is not in Evernode's definitions.",
    fix: 'Set EV_NETWORK (or HP_EV_NETWORK, or the argument of useNetwork) to mainnet or testnet, in lower case.',
    operatorFix:
      "Update with `evernode update`, and check that the network in the message board's config is mainnet or testnet.",
  },
  {
    id: 'client-defaults',
    match: ['Either primaryServer or fallbackServers required', 'xrplApi not specified'],
    cause: 'The Evernode client has no Xahau server or connection to use.',
    fix: 'First await Defaults.useNetwork(name), then Defaults.set({ xrplApi: new XrplApi() }), and only then create clients.',
  },
  {
    id: 'xahau-unreachable',
    match: [
      'Client might have functioning issues',
      'Server timeout detected',
      /(?:Primary|Fallback) server \S{1,200} (?:connection )?attempt \d+ failed/i,
      'Connection failure for',
      'Error occurred while connecting to fallback server',
      'while re-connecting to the primary server',
      'Error occurred in Client initiation',
      'NotConnectedError',
      'DisconnectedError',
      'noNetwork',
      'noCurrent',
      'notSynced',
      'amendmentBlocked',
    ],
    cause: 'The Xahau server cannot be reached, has dropped the connection, or is not in sync.',
    fix: 'Try again, or use another server with EV_XAHAUD_SERVER. If a transaction was under way, look it up before you send it again.',
    operatorFix:
      'Use another server with `evernode config xahaud wss://...`, and name spares with `evernode config xahaud-fallback`.',
  },
  {
    id: 'xahau-timeout',
    match: ['TimeoutError', 'Transaction failed due to timeout', 'Timeout for request'],
    cause:
      'The Xahau server did not answer in time, so it is unknown whether a transaction went through.',
    fix: "Look at the account's history before you retry, and use another server if it repeats.",
  },
  {
    id: 'xahau-rate-limit',
    match: [
      'slowDown',
      'tooBusy',
      'You are placing too much load on the server',
      'Unexpected server response: 429',
    ],
    cause: 'The server is limiting your requests.',
    fix: 'Wait and send fewer, or use your own Xahau node.',
  },
  {
    id: 'account-secret',
    match: ['Both address and secret cannot be empty', 'Account secret is empty'],
    cause: 'The Xahau account was created without the address or secret that this call needs.',
    fix: "Pass the account's secret (s...) for anything that signs.",
  },
  {
    id: 'bad-base58',
    match: [
      'checksum_invalid',
      'Non-base58 character',
      'version_invalid',
      'invalid_input_size',
      'Unknown letter',
      'actMalformed',
      'Account malformed',
    ],
    cause: 'A Xahau address or secret is mistyped, cut short, or the wrong kind of value.',
    fix: 'Copy it again with no quotes or spaces. A secret starts with s and an address with r; a HotPocket key (ed...) is neither.',
  },
  {
    id: 'amount-string',
    match: ['Amount must be a string', 'Limit must be a string', 'is an illegal amount'],
    cause: 'The amount is not in the form that the ledger takes.',
    fix: 'Pass a string: whole drops for XAH, and a decimal for EVR.',
  },
  {
    id: 'last-ledger-missing',
    match: ['Transaction must contain a LastLedgerSequence'],
    cause:
      'The transaction has no LastLedgerSequence, so the client could never tell when it has failed for good.',
    fix: 'Set it to the current ledger index plus about 20.',
  },
  {
    id: 'state-key',
    match: ['Invalid state key', 'NO_STATE_KEY'],
    cause: 'The Evernode Hook state that was asked for is missing or is not understood.',
    fix: 'Check the network and the governor address, and update evernode-js-client.',
  },
  {
    id: 'transaction-fields',
    match: [
      'invalidTransaction',
      /Field '\w{1,40}' (?:is required but missing|found in disallowed location)/,
      'fails local checks',
      'AccountSet fields cannot be empty',
    ],
    cause:
      'The transaction lacks a field that it needs, or has one that is invalid for its type. It was not submitted.',
    fix: 'Correct the field that the message names. Every transaction needs Account, Sequence, Fee and, on Xahau, NetworkID.',
  },
  {
    id: 'unknown-to-codec',
    match: [/Unable to interpret "TransactionType|Invalid field TransactionType/i],
    cause:
      "The library does not know this transaction type, since it has the XRP Ledger's definitions and not Xahau's.",
    fix: "Use a Xahau library, or pass Xahau's definitions to the codec.",
  },
  {
    id: 'host-registration-field',
    match: [
      /\b(?:cpuMicroSec|ramMb|diskMb|totalInstanceCount|CPU count|CPU speed|leaseAmount) should be a positive/i,
      'countryCode should consist of',
      'description should consist of',
      'cpu model cannot be empty',
      'Email address should be valid',
      'Invalid outbound IP address',
      'Invalid version format',
    ],
    cause: 'A value given to register or update a host is not in the form that the registry takes.',
    fix: 'Correct the value that the message names. This is a call for host operators; a tenant uses TenantClient.',
  },
  {
    id: 'host-registered',
    match: ['Host already registered', 'The transferee is already registered'],
    cause:
      'The account is a registered host already, so it cannot register again or receive a transfer.',
    fix: 'Use another account, or deregister or transfer this one first.',
  },
  {
    id: 'host-only',
    match: ['Host should be registered to', 'No Registration URI token was found'],
    cause: 'Only a registered host that holds its registration token may do this.',
    fix: "Use the host's own account on the right network, and finish its registration.",
  },
  {
    id: 'host-token-wait',
    match: ['No sell offer found within timeout', "Token hasn't transferred within timeout"],
    cause: "The registry did not offer or move the host's registration token in time.",
    fix: 'Look at the account on the ledger to see how far it got, then run the same step again. Do not pay the deposit twice.',
  },
  {
    id: 'host-reputation-account',
    match: [
      'not opted in for reputation',
      'Invalid reputation account mode',
      'No reputation account is configured',
      'No reputation info for this order id',
    ],
    cause: 'The host has no working reputation account, or has not been scored in this moment.',
    fix: "As its operator, opt in to reputation and check that account's set-up. As a tenant, choose a host with a reputation of 200 or more.",
  },
];
