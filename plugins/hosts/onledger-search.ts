// What to ask OnLedger for a request, and when enough of its pages have been read.
import type { Host } from './host.js';
import type { HostQuery } from './onledger.js';
import { select, SORT_KEYS, type Filters, type Preference } from './ranking.js';
import { limitOf } from './recommend.js';
import { countDistinct, DIMENSIONS } from './spread.js';
import type { RecommendRequest } from './tools/recommend-hosts.js';

const SERVICE_SORT: Record<Preference, string> = {
  cheap: 'leaseDrops:asc',
  capacity: 'availableInstances:desc',
  reputation: 'hostReputation:desc',
};

export function queryOf(prefer: Preference, filters: Filters): HostQuery {
  const whole = (minimum?: number): number | undefined =>
    minimum ? Math.ceil(minimum) : undefined;
  return {
    active: 'true',
    minSlots: whole(filters.minSlots),
    minRep: whole(filters.minReputation),
    minRam: whole(filters.minRamMb),
    country: filters.country,
    sort: SERVICE_SORT[prefer],
  };
}

export function isEnough(read: Host[], request: RecommendRequest, filters: Filters): boolean {
  const { prefer, cluster_size: size = 0 } = request;
  // The service lists unknown prices first, and cannot order those that it rounds to 0 drops.
  if (prefer === 'cheap' && read.at(-1)?.leaseDrops === 0) return false;
  const usable = select(read, filters).hosts.filter(
    (host) => SORT_KEYS[prefer](host) !== undefined,
  );
  return (
    usable.length >= limitOf(request) &&
    DIMENSIONS.filter((dimension) => !(dimension === 'country' && filters.country)).every(
      (dimension) => size === 0 || countDistinct(usable, dimension) >= size,
    )
  );
}
