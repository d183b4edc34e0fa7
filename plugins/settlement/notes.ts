import { formatXah } from './limit.js';
import { ACCOUNT_PLACEHOLDER } from './networks.js';
import type { SettlementRequest } from './request.js';

const LARGEST_PAYMENT = 10n ** 17n;

const GUARDRAIL_GAPS = [
  'The guardrail checks only outgoing Payments, and of those only Amount and Destination. It does not check Fee, SendMax or DestinationTag, nor Remit, offers, escrows, checks, channels, URITokenBuy or AccountDelete. A wider --on does not change that.',
  'LIM caps each payment, not their sum: many payments under it can empty the account.',
  'The signer quorum can remove the Hook or change the signer list, and so can the master key until it is disabled. The guardrail stops a mistaken payout, not a hostile quorum.',
  'A guarded account cannot extend leases: they are paid in EVR, and the Hook rejects every token payment. Keep this account apart from the tenant account.',
  'DST holds one account, so one DST cannot serve a splitter, or any contract with several payees.',
  'The proof covers the code of the Hook for any LIM and DST, not the values that you install. Read them back from the ledger: a DST that is not 20 bytes turns the lock off in silence.',
  'The SetHook replaces any Hook in slot 0 of the account.',
];

const CLUSTER_RISKS = [
  "Each host can read its node's signing key, so a quorum of hosts can spend. Lease from different operators.",
  'Each payout bears its own network fee, so the payee gets that much less.',
  'This tool signs and submits nothing, and gives no safety verdict. The code has not been tried on a live network: start on testnet.',
];

function limitNote({ limit }: SettlementRequest): string {
  if (limit === 0n) return 'LIM is 0, so the Hook will reject every payout.';
  if (limit >= LARGEST_PAYMENT) {
    return `LIM is ${formatXah(limit)}, and no payment can be larger, so it caps nothing.`;
  }
  return `LIM is ${formatXah(limit)}. The contract refuses a larger withdrawal, or a larger promise to an address.`;
}

function destinationNotes({ destination, template }: SettlementRequest): string[] {
  if (!destination) {
    return [
      'No DST is set, but one can be inherited from whoever first installed the same wasm. To blank it, add a HookParameter named 445354 with an empty value to the SetHook.',
    ];
  }
  const { classic, tag } = destination;
  return [
    template === 'payment_splitter'
      ? `With dest set, the contract refuses every recipient's address but ${classic}. Leave dest out for a splitter.`
      : `The contract and the Hook refuse every payout, refunds too, to any account but ${classic}.`,
    ...(tag === undefined
      ? []
      : [`dest has the tag ${tag}, which DST cannot hold: the Hook allows any tag at ${classic}.`]),
  ];
}

function accountNotes({ account }: SettlementRequest): string[] {
  if (!account) {
    return [
      `No cluster_account was given, so ${ACCOUNT_PLACEHOLDER} stands in for it, and the contract settles nothing. Call again with the account.`,
    ];
  }
  return account.tag === undefined
    ? []
    : [
        `cluster_account has the tag ${account.tag}, which is unused: all of ${account.classic} is settled.`,
      ];
}

function serverNotes({ servers }: SettlementRequest): string[] {
  return new Set(servers.map((url) => new URL(url).host)).size > 1
    ? []
    : [
        'There is one Xahau server, and so one witness of each deposit. That is accepted only on testnet, whose XAH is free.',
      ];
}

/** What is particular to this request comes first. */
export function settlementNotes(request: SettlementRequest): string[] {
  return [
    ...(request.network === 'mainnet' ? ['This is for mainnet: it moves real XAH.'] : []),
    ...accountNotes(request),
    limitNote(request),
    ...destinationNotes(request),
    ...serverNotes(request),
    ...GUARDRAIL_GAPS,
    ...CLUSTER_RISKS,
  ];
}
