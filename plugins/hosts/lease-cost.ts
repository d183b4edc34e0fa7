import type { Decimal } from 'decimal.js';
import { KernelError } from '../../core/index.js';
import { Exact, unpayableWarning } from './price.js';
import type { LeaseCost, LeaseRequest } from './tools/estimate-lease-cost.js';

const BASE_RESERVE_XAH = 1;
const OBJECT_RESERVE_XAH = '0.2';
const BASE_FEE_XAH = '0.00001';

function toNumber(value: Decimal): number {
  const number = value.toNumber();
  if (Number.isFinite(number)) return number;
  throw new KernelError('INVALID_ARGUMENTS', 'The result is too large to be a number.', {
    hint: 'evr_per_moment is in EVR, such as 0.001, and a moment is one hour.',
  });
}

function xahNeeded({ nodes, moments, signer_list }: LeaseRequest): LeaseCost['xah'] {
  const leases = new Exact(moments > 0 ? nodes : 0).ceil();
  const signerLists = signer_list ? 1 : 0;
  // The EVR trust line is one ledger object, and evdevkit's first AccountSet one transaction.
  const objects = leases.plus(1 + signerLists);
  const transactions = leases.times(moments > 1 ? 2 : 1).plus(1 + signerLists);
  return {
    reserve: toNumber(objects.times(OBJECT_RESERVE_XAH).plus(BASE_RESERVE_XAH)),
    transactions: toNumber(transactions),
    minFees: toNumber(transactions.times(BASE_FEE_XAH)),
  };
}

export function estimate(request: LeaseRequest): LeaseCost {
  const { evr_per_moment: evrPerMoment, moments, nodes, moment_minutes: momentMinutes } = request;
  const perNode = new Exact(evrPerMoment).times(moments);
  const total = perNode.times(nodes);
  return {
    inputs: { evrPerMoment, moments, nodes, momentMinutes },
    perNodeEVR: toNumber(perNode),
    totalEVR: toNumber(total),
    exactTotalEVR: total.toFixed(),
    approxDurationHours: toNumber(new Exact(moments).times(momentMinutes).div(60)),
    xah: xahNeeded(request),
    notes: [
      'Hosts set their own rates, and this takes one rate for all. recommend_hosts with cluster_size adds up real prices.',
      'XAH is apart from the EVR. The reserve is locked, not spent: 1 for the account and 0.2 for each trust line, lease and signer list. minFees is 10 drops a transaction; Hooks and memos cost more.',
      'Unused time is not refunded, and expiry destroys the instance with its state.',
      Number.isInteger(moments) && Number.isInteger(nodes)
        ? undefined
        : 'Only whole moments and whole nodes can be leased: round up for a real price.',
      unpayableWarning([evrPerMoment], moments),
    ].filter((note) => note !== undefined),
  };
}
