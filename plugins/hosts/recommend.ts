import { planCluster } from './cluster.js';
import { countryCodeOf, GOOD_REPUTATION, isPlainAddress, type Host } from './host.js';
import { rank, rankForCluster, select, type Filters, type Selection } from './ranking.js';
import type { Recommendation, RecommendRequest } from './tools/recommend-hosts.js';

const MAX_RANKED = 200;

export type Outcome = Pick<Recommendation, 'ranked' | 'cluster' | 'note'>;

export const limitOf = ({ limit }: RecommendRequest): number =>
  Math.min(Math.floor(limit), MAX_RANKED);

export function filtersOf(request: RecommendRequest, isLive: boolean): Filters {
  const isCluster = request.cluster_size !== undefined;
  return {
    minReputation: request.min_reputation ?? (isCluster ? GOOD_REPUTATION : undefined),
    minSlots: Math.max(request.min_slots ?? 1, isCluster ? 1 : 0),
    minRamMb: request.min_ram_mb,
    maxPrice: request.max_evr_per_moment,
    country: countryCodeOf(request.country),
    // OnLedger has filtered by slots already, and a ranking by reputation does not need them.
    allowUnknownSlots:
      request.min_slots === undefined && !isCluster && (isLive || request.prefer === 'reputation'),
  };
}

function rankingNotes(ranked: readonly Host[], { prefer, limit }: RecommendRequest): string[] {
  const notes: string[] = [];
  const doubtful = ranked.filter(({ hostReputation = 0 }) => hostReputation < GOOD_REPUTATION);
  if (prefer === 'cheap' && doubtful.length > 0) {
    notes.push(
      `Warning: ${doubtful.length} of these hosts have a low reputation (under ${GOOD_REPUTATION}) ` +
        `or none, and the cheapest are often the least reliable. Set min_reputation to ${GOOD_REPUTATION}.`,
    );
  }
  if (ranked.some(({ leaseDrops }) => leaseDrops === 0)) {
    notes.push('A leaseDrops of 0 is rounded down, not free: leaseAmount is the price.');
  }
  if (limit > MAX_RANKED) notes.push(`At most ${MAX_RANKED} hosts are listed.`);
  return notes;
}

function chooseCluster(
  hosts: readonly Host[],
  { cluster_size: size, threshold, moments, prefer }: RecommendRequest,
  { minReputation }: Filters,
): Pick<Outcome, 'cluster' | 'note'> {
  if (size === undefined) return {};
  const usable = hosts.filter(({ address }) => isPlainAddress(address));
  if (usable.length < size) {
    return {
      note:
        `No cluster was picked: it needs ${size} hosts and only ${usable.length} qualify ` +
        `(reputation floor ${minReputation}). Loosen the filters or lower cluster_size.`,
    };
  }
  const ranked = rankForCluster(usable, prefer);
  return {
    cluster: planCluster(ranked, { size, threshold, moments }),
    note: `The cluster's reputation floor is ${minReputation}.`,
  };
}

/** `lastResorts` fill up a short ranking, and never join a cluster. */
export function choose(
  { hosts, leftOut }: Selection,
  request: RecommendRequest,
  filters: Filters,
  sourceNotes: readonly (string | false)[],
  lastResorts: readonly Host[] = [],
): Outcome {
  const ranked = [hosts, lastResorts]
    .flatMap((group) => rank(group, request.prefer))
    .slice(0, limitOf(request));
  const { cluster, note: clusterNote } = chooseCluster(hosts, request, filters);
  const reasons = [...leftOut].map(([reason, count]) => `${count} ${reason}`);
  const notes = [
    ...sourceNotes,
    ranked.length === 0 && 'No host matches the filters.',
    reasons.length > 0 && `Left out: ${reasons.join(', ')}.`,
    ...rankingNotes(ranked, request),
    clusterNote,
  ];
  return { ranked, cluster, note: notes.filter(Boolean).join(' ') || undefined };
}

export function recommendSupplied(hosts: Host[], request: RecommendRequest): Recommendation {
  const caveat = 'These hosts are as you supplied them: unverified, and not looked up anywhere.';
  const filters = filtersOf(request, false);
  return {
    mode: 'ranked-supplied',
    prefer: request.prefer,
    ...choose(select(hosts, filters), request, filters, [caveat]),
  };
}
