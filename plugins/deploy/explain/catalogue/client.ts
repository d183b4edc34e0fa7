import type { ErrorEntry } from '../extension-point.js';

/** hotpocket-js-client, and the reasons for which a node rejects an input. */
export const CLIENT: readonly ErrorEntry[] = [
  {
    id: 'max-ledger-expired',
    match: ['max_ledger_expired', 'max ledger seq expired'],
    cause: 'The input was not taken into a ledger before its maxLedger had passed.',
    fix: 'Send it again. If it keeps happening, check that the cluster closes ledgers and that this node is in sync.',
  },
  {
    id: 'max-ledger-offset',
    match: ['max_ledger_offset_exceeded', 'max ledger seq beyond the max offset'],
    cause:
      "The input's maxLedger is further ahead than max_input_ledger_offset allows (10 ledgers by default).",
    fix: 'Lower maxLedger, or leave it at its default.',
  },
  {
    id: 'nonce-expired',
    match: ['nonce_expired', 'input nonce expired'],
    cause:
      "The input's nonce is not above this user's last. The default nonce is the clock in ms, so inputs sent together collide.",
    fix: 'Pass a nonce that rises with every input.',
  },
  {
    id: 'already-submitted',
    match: ['already_submitted', 'same nonce/sig already submitted'],
    cause: 'The node already has this very input.',
    fix: 'Await the status of the first submission, and use a new nonce for a new input.',
  },
  {
    id: 'inputs-overflow',
    match: ['round_inputs_overflow', 'input exceeds round limit'],
    cause: "This user's inputs in one round are over round_limits.user_input_bytes.",
    fix: 'Split the input over several rounds, or raise the limit.',
  },
  {
    id: 'bad-signature',
    match: ['bad_sig', 'User input bad signature'],
    cause: "The input's signature does not match the user's public key.",
    fix: 'Use both keys from one generateKeys call, and do not change the input after signing.',
  },
  {
    id: 'bad-message',
    match: [
      'bad_msg_format',
      'invalid_msg_type',
      'Invalid user message type',
      'Bad message from user',
      'bad input container format',
    ],
    cause:
      'The node could not read the message: a field is missing or has the wrong type, or the message type is unknown to it.',
    fix: "Submit a string or Buffer, not an object, with a hotpocket-js-client that matches the node's version and protocol.",
  },
  {
    id: 'duplicate-user',
    match: ['Duplicate user public key'],
    cause:
      'A client with this key is connected to the node already, and a key may have only one connection.',
    fix: 'Close the first connection, or give each client its own keys.',
  },
  {
    id: 'client-not-connected',
    match: ['connection_error', /\bConnection error\./, 'Error retrieving last closed ledger'],
    cause:
      'The client has no open connection to the node, so the input was not sent or its fate is unknown.',
    fix: 'Await connect() and check that it gives true. After a disconnect, reconnect and see whether the input was applied before you send it again.',
  },
  {
    id: 'node-unreachable',
    match: [
      'Missing-connections timeout reached',
      /wss:\/\/\S{1,300} connection failed/i,
      /WebSocket connection to \S{1,300} failed/i,
    ],
    cause:
      'The client could not connect to the node in time: the node is down or still starting, the lease has expired, or the port is wrong or shut.',
    fix: "Use wss:// with the instance's domain and user port, and check the lease. In a browser, open https://host:port once to accept a self-signed certificate.",
  },
  {
    id: 'client-key-type',
    match: ['Invaid key type', 'Invalid key type'],
    cause: 'The private key is not a HotPocket key, which is "ed" and 128 hex digits.',
    fix: 'Use the privateKey from evdevkit keygen or generateKeys, not a Xahau secret or the public key.',
  },
  {
    id: 'client-keys-missing',
    match: ['clientKeys not specified'],
    cause: 'createClient was called without a key pair.',
    fix: 'Pass the result of await HotPocket.generateKeys() as its second argument.',
  },
  {
    id: 'client-servers-missing',
    match: ['servers not specified'],
    cause: 'createClient was given no server.',
    fix: 'Pass an array such as ["wss://localhost:8081"] as its first argument.',
  },
  {
    id: 'client-connection-count',
    match: [
      'requiredConnectionCount is higher than',
      'requiredConnectionCount must be greater than',
    ],
    cause: 'requiredConnectionCount is not between 1 and the number of different servers.',
    fix: 'Lower it, or list more servers.',
  },
  {
    id: 'client-options',
    match: [
      'contractId not specified',
      'contractVersion not specified',
      'Valid protocol not specified',
      'Connection timeout must be greater than',
    ],
    cause: 'An option of createClient is empty or invalid.',
    fix: 'Leave it out, or use null for contractId and contractVersion, HotPocket.protocols.json or .bson for protocol, and a positive connectionTimeoutMs.',
  },
  {
    id: 'client-max-ledger',
    match: ['Max ledger seq no. or offset cannot be 0', 'Max ledger seq. no not specified'],
    cause: 'submitContractInput was given a maxLedger of 0, or none although isOffset is false.',
    fix: 'Leave maxLedger out, or pass an offset from 1 to 10.',
  },
  {
    id: 'client-nonce',
    match: ['Input nonce must be a positive integer'],
    cause: 'The nonce given to submitContractInput is not a positive whole number.',
    fix: 'Pass a rising integer, or null for the default.',
  },
  {
    id: 'client-version',
    match: ['Incompatible HotPocket server version'],
    cause: 'The client library and the node belong to different HotPocket versions.',
    fix: "Install the hotpocket-js-client that matches the node (0.5.7 for HotPocket 0.6), or update the node's image.",
  },
  {
    id: 'client-wrong-contract',
    match: [
      'Contract id mismatch. Expected',
      'Contract version mismatch',
      'Server did not specify contract',
    ],
    cause: 'The node runs another contract id or version than the client was told to expect.',
    fix: 'Check the address and port, and update contractId and contractVersion in createClient, or pass null to skip the test.',
  },
  {
    id: 'client-untrusted-server',
    match: ['is not among the trusted servers'],
    cause: "The node's public key is not in the client's trustedServerKeys.",
    fix: "Add the node's current key, which changes with each new instance, or pass null.",
  },
  {
    id: 'client-handshake',
    match: [
      'challenge response verification failed',
      'invalid message during handshake',
      'User challenge verification failed',
      'Received unrecognized contract message',
      'Exception deserializing',
    ],
    cause:
      'The client and node did not understand or could not verify each other: the keys do not match, or the versions or protocols differ.',
    fix: "Connect to the user port, not the peer port, with a matching key pair and a hotpocket-js-client of the node's version.",
  },
  {
    id: 'client-output-invalid',
    match: [
      'Output validation failed',
      'Contract output hash mismatch',
      'Cannot validate outputs with empty unl',
      'Self hash encountered more than once',
    ],
    cause:
      'The client dropped an output, because it could not confirm that enough trusted nodes had signed it.',
    fix: "Make trustedServerKeys match the current UNL, and check that the contract's outputs are deterministic.",
  },
  {
    id: 'client-browser-libraries',
    match: [/(?:Sodium|BSON|WebSocket|Blake3) reference not found/i],
    cause: 'A library that the HotPocket client needs has not been loaded.',
    fix: 'In a page, load libsodium (and bson or blake3, if used) before the client. In Node, reinstall hotpocket-js-client with its dependencies.',
  },
  {
    id: 'tls-certificate',
    match: [
      'self-signed certificate',
      'self signed certificate',
      'ERR_CERT_AUTHORITY_INVALID',
      'ERR_CERT_COMMON_NAME_INVALID',
      'ERR_CERT_DATE_INVALID',
      'certificate has expired',
      'unable to verify the first certificate',
    ],
    cause:
      "The server's TLS certificate is self-signed, expired or for another name. Local HotPocket nodes always have a self-signed one.",
    fix: "Connect by the host's domain, not its IP address. For a local node, open https://localhost:8081 once and accept the certificate.",
  },
  {
    id: 'connection-failed',
    kind: 'fallback',
    match: [
      /\bE(?:CONNREFUSED|CONNRESET|TIMEDOUT|HOSTUNREACH|NETUNREACH)\b|connection (?:was )?(?:refused|failed|reset|closed|timed out|timeout)|(?:could not|cannot|can't|failed to|unable to) connect|socket hang up|websocket (?:error|closed|timeout|timed out)/i,
    ],
    cause:
      'A network connection was refused, dropped or never answered: nothing listens there, or the port is blocked.',
    fix: 'Check that the node runs (hpdevkit status, or the lease), and use wss:// with its domain and user port.',
  },
  {
    id: 'name-not-found',
    match: [
      'Temporary failure in name resolution',
      'Temporary failure resolving',
      'Name or service not known',
      'No address associated with hostname',
      'nodename nor servname provided',
      'Could not resolve host',
      'Could not resolve hostname',
      'unable to resolve host',
      'no such host',
      'ERR_NAME_NOT_RESOLVED',
      'EAI_FAIL',
      'EAI_NONAME',
      /\blookup \S{1,200}(?: on \S{1,60})?: server misbehaving/,
      'ENOTFOUND',
      'EAI_AGAIN',
    ],
    cause:
      'A DNS lookup failed: the name is wrong or has lapsed, or the machine that asked has no working resolver.',
    fix: "Check the name's spelling and your DNS, and try again. If it is a host's domain, or the message came in a host's answer to an acquire, choose another host. Before you repeat a payment, see whether it was made.",
    operatorFix:
      "Check the machine's resolver (resolvectl status, /etc/resolv.conf), and that Docker's containers can use it too.",
  },
];
