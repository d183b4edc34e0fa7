import { hasLapsed, heartbeatAge } from '../hotpocket/index.js';
import { freeSlots, type Host } from './host.js';
import type { Offers } from './ledger/offers.js';
import { priceOf } from './price.js';
import type { Diagnosis } from './tools/host-diagnostics.js';

const LOW_REPUTATION = 50;

const staleFlag = (age = Infinity): string =>
  `stale heartbeat: ${age === Infinity ? 'there has been none' : `the last was ${Math.floor(age / 3600)} hours ago`}, and one is due hourly.`;

function redFlagsOf(host: Host, age: number | undefined, offers?: Offers): string[] {
  const { flagged, active, hostReputation: reputation } = host;
  const slots = freeSlots(host);
  const flags = [
    Boolean(flagged) && 'FLAGGED by community or admin reports. This is not registry data.',
    active === 0 && 'INACTIVE: an attempt to lease it is refused.',
    reputation !== undefined &&
      reputation < LOW_REPUTATION &&
      `low reputation: ${reputation} of 255, where 200 earns rewards.`,
    slots !== undefined &&
      slots <= 0 &&
      `no free capacity: ${offers ? 'the ledger has no offer of it that can be bought' : 'every slot is leased'}.`,
    reputation === 0 && 'zero reputation: failing, unscored, overpriced or with under 3 slots.',
    (offers ? active === 0 : hasLapsed(host)) && staleFlag(age),
    Boolean(offers?.isFirstUnsound) &&
      'unsound offer: its first offer, which evdevkit buys unchecked, is reserved, not in EVR or wrongly priced.',
  ].filter((flag) => flag !== false);
  if (flags.length > 0) return flags;

  const unknown = Object.entries({
    reports: flagged,
    activity: active,
    reputation,
    slots,
    heartbeat: age,
  })
    .filter(([, value]) => value === undefined)
    .map(([name]) => name);
  return [`none detected${unknown.length > 0 ? ` (no data on: ${unknown.join(', ')})` : ''}`];
}

const ifAnyKnown = <T extends object>(fields: T): T | undefined =>
  Object.values(fields).some((value) => value !== undefined) ? fields : undefined;

/** `offers` is given when the ledger was read. */
export function describeHost(host: Host, registered?: true, offers?: Offers): Diagnosis {
  const { address, version, countryCode, domain, maxInstances, ramMb, diskMb, leaseDrops } = host;
  const share = (total?: number): number | undefined =>
    total !== undefined && maxInstances ? Math.floor(total / maxInstances) : undefined;
  const age = heartbeatAge(host);
  return {
    found: true,
    address,
    registration: ifAnyKnown({ registered, version, countryCode, domain }),
    reputation: host.hostReputation,
    slots: ifAnyKnown({
      active: host.activeInstances,
      total: maxInstances,
      available: freeSlots(host),
    }),
    lease: ifAnyKnown({ evrPerMoment: priceOf(host)?.toNumber(), leaseDrops }),
    specs: ifAnyKnown({
      ramMb,
      diskMb,
      ramMbPerInstance: share(ramMb),
      diskMbPerInstance: share(diskMb),
    }),
    heartbeatAgeSeconds: age === Infinity ? undefined : age,
    redFlags: redFlagsOf(host, age, offers),
  };
}

export const diagnoseSupplied = (host: Host): Diagnosis => ({
  ...describeHost(host),
  source: 'supplied',
  note: 'This host is as you supplied it: unverified, and its registration was not looked up.',
});
