import type { Decimal } from 'decimal.js';
import { KernelError, z } from '../../../core/index.js';
import { payableParts } from '../../hotpocket/index.js';
import { NETWORKS } from '../ledger/networks.js';
import { PARAMETER_NAMES, toHex } from '../ledger/records.js';
import type { Snapshot } from '../ledger/snapshot.js';
import { Exact } from '../price.js';
import type { Network } from '../services.js';
import type { Lease, LeaseList } from '../tools/list-leases.js';
import { isoTime, momentsBought, type Life } from './life.js';

const MAX_YEARS = 5;
const YEAR_SECONDS = 366 * 86_400;
// One fewer than the ledger holds, so that the amount also survives a wallet that uses doubles.
const AMOUNT_DIGITS = 15;
const PADDING_MOMENTS = '0.001';

const dateSchema = z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]);

/** In Unix seconds. A time with no zone is UTC, wherever the server stands. */
export function parseTarget(text: string, now: number): number {
  const iso = text
    .toUpperCase()
    .replace(/^(\S{10}) /, '$1T')
    .replace(/(T\d\d:\d\d)(?!:)/, '$1:00');
  const refuse = (problem: string): Error =>
    new KernelError('INVALID_ARGUMENTS', `extend_to ${problem}.`, {
      hint: `Give a date such as ${isoTime(now + 30 * 86_400).slice(0, 10)}, or a time such as ${isoTime(now + 86_400)}.`,
    });
  if (!dateSchema.safeParse(iso).success) throw refuse('is not an ISO date or time');
  const target = Math.ceil(Date.parse(/T[\d:.]+$/.test(iso) ? `${iso}Z` : iso) / 1000);
  if (target <= now) throw refuse(`is ${isoTime(target)}, which has passed`);
  if (target > now + MAX_YEARS * YEAR_SECONDS) throw refuse(`is over ${MAX_YEARS} years away`);
  return target;
}

/** The EVR that the host turns into `moments`: the exact price, padded if it would fall short. */
export function amountFor(price: string, moments: number): string {
  const costOf = (count: Decimal.Value): string =>
    new Exact(price).times(count).toSignificantDigits(AMOUNT_DIGITS, Exact.ROUND_UP).toFixed();
  const exact = costOf(moments);
  return momentsBought(exact, Number(price)) >= moments
    ? exact
    : costOf(new Exact(moments).plus(PADDING_MOMENTS));
}

export interface HeldLease {
  lease: Lease;
  life: Life;
  price: string;
}

function obstacle({ lease, life, price }: HeldLease): string | undefined {
  if (life.state === 'unknown') return 'its expiry is unknown';
  if (life.state !== 'active') return `it is ${life.state}`;
  if (life.isBeingExtended) return 'a payment awaits its reply, so another might pay twice';
  if (lease.hostHealth !== 'active') return `its host is ${lease.hostHealth}`;
  return Number(price) > 0 ? undefined : 'a host refuses to extend a lease that has no price';
}

export interface ExtensionRequest {
  tenant: string;
  network: Network;
  until: number;
  /** The tenant's next. With it, a transaction can be applied only once. */
  sequence: number | undefined;
}

const parameter = (name: string, value: string): object => ({
  HookParameter: { HookParameterName: name, HookParameterValue: value },
});

function extendOne(held: HeldLease, until: number, size: number): Lease {
  const { lease, life, price } = held;
  const { expiry = 0 } = life;
  if (life.state === 'active' && expiry >= until) return lease;
  const why = obstacle(held);
  if (why) return { ...lease, notes: [...lease.notes, `It is left out of the extension: ${why}.`] };
  const moments = Math.ceil((until - expiry) / size);
  const expiresAt = isoTime(expiry + moments * size);
  return { ...lease, extend: { moments, evr: amountFor(price, moments), expiresAt } };
}

export function planExtension(
  held: readonly HeldLease[],
  { tenant, network, until, sequence }: ExtensionRequest,
  { evrIssuer, moments: { size } }: Snapshot,
): Required<Pick<LeaseList, 'leases' | 'extension'>> & { notes: string[] } {
  const leases = held.map((each) => extendOne(each, until, size));
  const due = leases.flatMap(({ extend, ...lease }) => (extend ? [{ ...lease, ...extend }] : []));
  const leftOut = leases.filter((lease, at) => !lease.extend && lease !== held[at]?.lease).length;
  const payments = due.flatMap(({ host, name, evrPerMoment, moments }) =>
    payableParts(evrPerMoment, moments).map(
      (part) => `EV_NETWORK=${network} evdevkit extend-instance ${host} ${name} -m ${part}`,
    ),
  );
  const transactions = due.map(({ host, name, evr }, at) => ({
    TransactionType: 'Payment',
    Account: tenant,
    Destination: host,
    Amount: { currency: 'EVR', issuer: evrIssuer, value: evr },
    NetworkID: NETWORKS[network].id,
    Sequence: sequence === undefined ? undefined : sequence + at,
    HookParameters: [
      parameter(PARAMETER_NAMES.event, toHex('evnExtendLease')),
      parameter(PARAMETER_NAMES.data, name),
    ],
  }));
  const totalEVR = Exact.sum(0, ...due.map(({ evr }) => evr)).toFixed();
  return {
    leases,
    extension: { until: isoTime(until), totalEVR, commands: payments, transactions },
    notes: [
      leftOut > 0 && `${leftOut} lease(s) are left out of the extension: see their notes.`,
      due.length > 0 &&
        'To extend, either run the commands with EV_TENANT_SECRET set, or add a Fee to the ' +
          'transactions and sign them in order, but not both. A command pays each time it is ' +
          'run, and exits 0 even if it fails: afterwards, call list_leases to see what is left.',
    ].filter((note) => note !== false),
  };
}
