import type { ErrorEntry } from '../extension-point.js';

/** evernode-js-client, and what a host's Sashimono answers. */
export const LEASES: readonly ErrorEntry[] = [
  {
    id: 'host-invalid',
    match: [
      'HOST_INVALID',
      'Host is not registered',
      'Host not registered',
      'Host not found',
      'Host invalid (not registered)',
    ],
    cause: 'The address is not a registered host on this network.',
    fix: 'Check the address, and that EV_NETWORK is the network that the host is on.',
    operatorFix:
      "Run `evernode status`. If the registration was pruned, transferred or never finished, run Evernode's setup script with `install` on the same account.",
  },
  {
    id: 'host-inactive',
    match: ['HOST_INACTIVE', 'Host is not active', 'Host inactive'],
    cause:
      'The host has missed its heartbeats, so it counts as inactive and cannot be leased or paid.',
    fix: 'Choose another host with recommend_hosts.',
    operatorFix:
      'Read `evernode log` for failed heartbeats. They need XAH for fees and a Xahau server that answers (`evernode config xahaud`).',
  },
  {
    id: 'host-full',
    match: [
      'NO_OFFER',
      'NO_LEASE_OFFER',
      'No offers available',
      'No lease offer',
      'max_alloc_reached',
    ],
    cause: 'The host has no lease on offer: it is full, or has not listed its free slots.',
    fix: 'Choose another host. One with several free slots is less likely to fill up first.',
    operatorFix:
      'See what is leased with `evernode list`, and put free slots on offer with `evernode offerlease`.',
  },
  {
    id: 'acquire-timeout',
    match: [/ACQUIRE_ERR.{0,40}?\bTIMEOUT\b/i, 'Timeout during Acquire'],
    cause:
      'The lease was paid for, but the host did not answer within 300 s. It is down, overloaded or still pulling the image.',
    fix: "A host that times out burns the lease with no reply and no refund, so count that moment as spent. Look for a late answer in your account's history, then choose another host.",
  },
  {
    id: 'extend-timeout',
    match: [/EXTEND_ERR.{0,40}?\bTIMEOUT\b/i],
    cause: 'The extension was paid for, but the host did not confirm it in time.',
    fix: "Check your account for the host's answer or a refund before you pay again. If the host is down, replace the node.",
  },
  {
    id: 'lease-timeout',
    kind: 'fallback',
    match: [/reason["']?: ?["']?TIMEOUT\b/, /(?<=failed! )TIMEOUT\b/, /^TIMEOUT$/],
    cause: 'The host did not answer a paid lease request in time.',
    fix: "Look for a late answer in your account's history before you pay again. An acquire that times out on the host is not refunded. Choose another host.",
  },
  {
    id: 'host-install-error',
    match: ['user_install_error', 'User Install error during Acquire'],
    cause:
      "The host could not set up the system user and Docker for the instance. The fault is the host's.",
    fix: 'Choose another host. The host sends the EVR back with this refusal.',
    operatorFix:
      "Run `evernode log`, and read what Sashimono wrote as it created the instance. Check the machine's disk, Docker and DNS.",
  },
  {
    id: 'host-container-error',
    match: [
      'instance_error',
      'container_conf_error',
      'container_start_error',
      'container_update_error',
      'conf_read_error',
    ],
    cause:
      "The host could not create, configure or start the instance's container. It may be broken, or unable to use your image or init config.",
    fix: 'Try with the default image and no EV_HP_INIT_CFG_PATH, and then on another host. The host sends the EVR back with this refusal.',
    operatorFix:
      "Run `evernode log`, and read what Sashimono wrote as it created the instance. Check the machine's disk, Docker and DNS.",
  },
  {
    id: 'host-internal-error',
    match: [
      'db_read_error',
      'db_write_error',
      'user_uninstall_error',
      'container_destroy_error',
      'dup_container',
      'instance_already_exists',
      'Sashi CLI does not exist',
    ],
    cause: "The host's Sashimono is faulty, or still holds an old instance for this lease.",
    fix: 'Choose another host, or report it to the operator. The host sends the EVR back with this refusal.',
    operatorFix:
      "Run `evernode log`, and read what Sashimono wrote as it created the instance. Check the machine's disk, Docker and DNS.",
  },
  {
    id: 'host-no-container',
    match: ['no_container', 'container_not_found'],
    cause: 'The host has no instance of that name: it has expired, or was never created.',
    fix: 'Check the instance name, or acquire a new lease.',
  },
  {
    id: 'host-image',
    match: ['docker_image_invalid', 'Instance image is missing'],
    cause: 'The host does not accept this Docker image.',
    fix: 'Leave out -i to get the default evernode/sashimono image, or choose a host that allows yours.',
  },
  {
    id: 'host-request-format',
    match: [
      'Invalid host in the lease aquire',
      'format_error',
      'type_error',
      'invalid_acquire_lease',
    ],
    cause:
      'The host could not use the acquire request: a field or the init config is malformed, the request could not be decrypted, or the host failed while handling it.',
    fix: 'Check owner_pubkey, contract_id, image and the file in EV_HP_INIT_CFG_PATH. If they are right, choose another host. The host sends the EVR back with this refusal.',
    operatorFix:
      "The tenant's request was at fault, and is refunded. If every acquire fails so, read the lines above it in `evernode log`.",
  },
  {
    id: 'contract-id-format',
    match: ['contractid_bad_format'],
    cause: 'The contract id given with -c is not a UUID.',
    fix: 'Leave -c out, or pass a version 4 UUID.',
  },
  {
    id: 'extend-no-instance',
    match: [
      'invalid_extend_lease',
      'No relevant instance was found',
      'No matching expiration record was found',
    ],
    cause:
      'The host found no live instance to extend: the name is wrong, or the lease has expired.',
    fix: 'Use the name that acquire printed. An expired instance is gone, so acquire a new one. The payment is refunded.',
  },
  {
    id: 'extend-no-token',
    match: [
      'NO_TOKEN',
      'Could not find the uri token',
      'Could not find the uriToken',
      'No lease token for given token id',
      'URIToken ownership verification was failed',
    ],
    cause:
      'This account does not hold the lease token: the lease has expired, the instance name is wrong, or another account acquired it.',
    fix: 'Check the instance name and EV_TENANT_SECRET. If the lease has expired, acquire a new one.',
    operatorFix:
      'The tenant asked about a lease that it does not hold, as after expiry. The host refuses and refunds it, and needs no repair.',
  },
  {
    id: 'lease-amount',
    match: [
      'does not satisfy the minimum extendable moments',
      'acquire lease amount does not match',
      'Invalid per moment lease amount',
    ],
    cause: 'The EVR paid does not fit the price in the lease token.',
    fix: "Pay the token's price for an acquire, and a whole multiple of it for an extension.",
  },
  {
    id: 'host-message-key',
    match: ['Host encryption key not valid', 'Host encryption key not set'],
    cause:
      "The host's account has no usable MessageKey, so the request cannot be encrypted for it.",
    fix: 'Choose another host.',
    operatorFix:
      "The host's account was not fully prepared. Run `evernode update`, and read `evernode log` if its MessageKey is still missing.",
  },
  {
    id: 'tenant-message-key',
    match: [
      'Tenant encryption key not',
      'Message private key is not valid',
      'Error in preparing user xrpl account',
    ],
    cause: 'The tenant account has no usable MessageKey, with which the host encrypts its answer.',
    fix: 'Fund the account with XAH on this network, and call prepareAccount() (evdevkit does) before acquiring.',
  },
  {
    id: 'transaction-failure',
    kind: 'symptom',
    match: ['TRANSACTION_FAILURE'],
    cause: 'The Xahau transaction for the lease was refused or not validated.',
    fix: 'Read the inner result code. Most often the account lacks XAH, EVR or the EVR trust line, or the init config is too large for a memo.',
  },
  {
    id: 'acquire-failed',
    kind: 'fallback',
    match: [/\bACQUIRE_ERR\b(?:.{0,40}?reason["']?: ?["']?\w{1,40})?/],
    cause: 'Acquiring the lease failed (ACQUIRE_ERR), for a reason that is not in the catalogue.',
    fix: "Read its reason and content fields, and try another host. Only a refusal by the host is refunded: look for it in your account's history.",
  },
  {
    id: 'extend-failed',
    kind: 'fallback',
    match: [/\bEXTEND_ERR\b(?:.{0,40}?reason["']?: ?["']?\w{1,40})?/],
    cause: 'Extending the lease failed (EXTEND_ERR), for a reason that is not in the catalogue.',
    fix: 'Read its reason and content fields, check the instance name and your EVR, and look for a refund before you pay again.',
  },
  {
    id: 'too-little-evr',
    match: [
      'Not enough EVRs',
      'Insufficient funds during Acquire',
      /\b(?:insufficient|not enough|too little) EVR\b/i,
    ],
    cause: 'The tenant account holds less EVR than the leases cost.',
    fix: 'Add an EVR trust line and EVR. estimate_lease_cost gives the amount.',
    operatorFix: "Send EVR to the host's account.",
  },
  {
    id: 'too-little-funds',
    kind: 'fallback',
    match: ['insufficient funds', 'insufficient balance', /\btecINSUF[A-Z_]{0,40}\b/],
    cause: 'The account cannot cover the amount, fee or reserve.',
    fix: 'Add EVR for leases, and XAH for fees and the reserve. estimate_lease_cost gives both.',
    operatorFix:
      "Send XAH to the host's account, which pays a fee for every heartbeat and lease offer.",
  },
  {
    id: 'lease-expired',
    kind: 'fallback',
    match: [/\b(?:lease|instance) (?:\w{1,12} ){0,2}expir(?:ed|y)|\bexpired lease/i],
    cause: 'The lease has run out, and the host destroys the instance with its state.',
    fix: 'Acquire a new lease and deploy again. Next time, extend before the last moment ends.',
  },
  {
    id: 'no-host',
    kind: 'fallback',
    match: [
      /\bno (?:\w{1,12} )?hosts? (?:\w{1,12} )?(?:available|found)|\bno (?:available|active|suitable) hosts?/i,
    ],
    cause: 'No host with a free lease was found.',
    fix: 'Get current hosts from recommend_hosts, with looser filters if need be.',
  },
  {
    id: 'sashimono',
    kind: 'fallback',
    match: [/\bsashimono (?:\w{1,12} ){0,3}(?:error|fail\w{0,3}|not running)/i],
    cause: 'Sashimono, the service that runs instances on a host, has failed.',
    fix: 'As a tenant, choose another host. As its operator, read the output of evernode log.',
  },
];
