import { hasLapsed } from '../hotpocket/index.js';
import { freeSlots, type Host } from './host.js';
import { sortablePrice } from './price.js';

export type Preference = 'cheap' | 'capacity' | 'reputation';

export interface Filters {
  minReputation?: number;
  minSlots: number;
  minRamMb?: number;
  maxPrice?: number;
  country?: string;
  /** Keeps a host that gives no slot count. */
  allowUnknownSlots: boolean;
  /** `active` is by the registry's own rule, so the heartbeat's age need not be judged. */
  trustsActive?: boolean;
}

export interface Selection {
  hosts: Host[];
  /** How many hosts were left out, by reason. */
  leftOut: Map<string, number>;
}

const negated = (value: number | undefined): number | undefined =>
  value === undefined ? undefined : -value;

/** Lower is better. Undefined when the host does not say. */
export const SORT_KEYS: Record<Preference, (host: Host) => number | undefined> = {
  cheap: sortablePrice,
  capacity: (host) => negated(freeSlots(host)),
  reputation: (host) => negated(host.hostReputation),
};

/** Best first and unknown last. Ties keep their order. */
export function rank(hosts: readonly Host[], prefer: Preference): Host[] {
  return hosts
    .map((host) => ({ host, key: SORT_KEYS[prefer](host) ?? Number.MAX_VALUE }))
    .sort((a, b) => a.key - b.key)
    .map(({ host }) => host);
}

export const rankForCluster = (hosts: readonly Host[], prefer: Preference): Host[] =>
  rank(rank(hosts, 'reputation'), prefer);

function shortfall(what: string, value?: number, minimum?: number): string | undefined {
  if (!minimum) return undefined;
  if (value === undefined) return `with unknown ${what}`;
  return value < minimum ? `with ${what} below ${minimum}` : undefined;
}

function overpriced(host: Host, maxPrice?: number): string | undefined {
  if (maxPrice === undefined) return undefined;
  const price = sortablePrice(host);
  if (price === undefined) return 'with unknown price';
  return price > maxPrice ? `dearer than ${maxPrice} EVR` : undefined;
}

function reasonToLeaveOut(host: Host, filters: Filters): string | undefined {
  if (host.flagged) return 'flagged';
  if (host.active === 0) return 'inactive';
  if (!filters.trustsActive && hasLapsed(host)) return 'with no heartbeat for over two hours';
  if (filters.country && host.countryCode !== filters.country) {
    return `not known to be in ${filters.country}`;
  }
  const slots = freeSlots(host) ?? (filters.allowUnknownSlots ? Infinity : undefined);
  return (
    shortfall('free slots', slots, filters.minSlots) ??
    shortfall('reputation', host.hostReputation, filters.minReputation) ??
    shortfall('RAM (MB)', host.ramMb, filters.minRamMb) ??
    overpriced(host, filters.maxPrice)
  );
}

export function select(hosts: readonly Host[], filters: Filters): Selection {
  const selection: Selection = { hosts: [], leftOut: new Map() };
  const seen = new Set<string>();
  for (const host of hosts) {
    const reason = seen.has(host.address) ? 'repeated' : reasonToLeaveOut(host, filters);
    seen.add(host.address);
    if (reason === undefined) selection.hosts.push(host);
    else selection.leftOut.set(reason, (selection.leftOut.get(reason) ?? 0) + 1);
  }
  return selection;
}
