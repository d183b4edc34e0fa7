import type { ErrorEntry } from '../extension-point.js';

/** What only a host's operator sees: Sashimono's installer and its message board. */
export const HOST: readonly ErrorEntry[] = [
  {
    id: 'host-registration-differs',
    match: [
      'Invalid registration please transfer',
      'Invalid registration, please transfer',
      'INVALID_REG',
    ],
    cause:
      "The host's account is registered already, but not as this machine (its CPU, RAM, disk, slots, country, email or description differ), or its registration and its token do not agree.",
    fix: "Run Evernode's setup script with `transfer` for this account, then with `install`: that keeps the registration. `deregister` gives it up, and a new one costs the deposit again.",
  },
  {
    id: 'host-transfer-pending',
    kind: 'symptom',
    match: ['There a pending transfer', 'PENDING_TRANSFER', 'PENDING_SELL_OFFER'],
    cause: "The host's registration or transfer has begun, and waits for an install to finish it.",
    fix: "Run Evernode's setup script with `install`, using the same account. Do not send the deposit by hand.",
  },
  {
    id: 'host-funds',
    match: [
      'EVR balance in the account is less than the registration fee',
      'EVR balance in the account is insufficient for re-registration',
      'NOT_ENOUGH_FUNDS',
    ],
    cause: "The host's account holds too little to register, or to pay for its lease offers.",
    fix: "Fund the host's account with the EVR that the installer asks for, and XAH for its reserve and fees. Then choose Retry.",
  },
  {
    id: 'host-lease-settings',
    match: [
      'LEASE_AMT_ERR',
      'LEASE_IP_ERR',
      'Lease amount is inconsistent with existing',
      'Lease amounts are inconsistent',
      'Lease amount inconsistency',
      'Outbound IP is inconsistent with existing',
    ],
    cause:
      "The host's lease tokens were minted with another price or IPv6 subnet than its config has now.",
    fix: 'Install with the earlier values. Change them afterwards with `evernode config leaseamt` or `evernode config instance ipv6`, which mint the leases again.',
  },
  {
    id: 'host-instance-timeout',
    match: ['Sashimono busy timeout', 'Instance creation timeout'],
    cause:
      'The host took too long over an acquire, and burned the lease. The tenant gets no reply and no refund.',
    fix: "As its operator, check the machine's load, disk and bandwidth for pulling images. As the tenant, choose another host.",
  },
  {
    id: 'host-requirements',
    match: [
      /does not meet following \w{1,20} system requirements/i,
      'host installation requires systemd',
      'host registration requires IPv4',
      'cgroups is not configured',
      'cgroups rules engine service does not exist',
      'Fuse config does not exist',
      'Rootless Docker installation failed',
    ],
    cause: 'The machine lacks something that a host needs.',
    fix: 'Use a physical or fully virtual machine with IPv4, on the Ubuntu release and with the RAM and disk that the installer names. A container will not do.',
  },
  {
    id: 'host-domain',
    match: [
      'Invalid or unreachable domain name',
      'Error when setting up letsencrypt SSL certificate',
      'Error when setting up SSL certificate',
    ],
    cause: "The host's domain could not be verified, or got no certificate.",
    fix: "Point the domain's DNS record at this machine, leave port 80 open and unused, and install again.",
  },
  {
    id: 'host-install-failed',
    kind: 'symptom',
    match: ['There was an error during installation', 'message board exiting with error'],
    cause: "The host's installer or message board stopped because of an earlier error.",
    fix: "Paste the installer's log from /tmp/evernode, or the output of `evernode log`: the cause stands there.",
  },
];
