import { planCluster } from './cluster.js';
import { countryCodeOf, GOOD_REPUTATION, isPlainAddress, type Host } from './host.js';
import { OnLedgerFailure, type HostQuery, type OnLedger } from './onledger.js';
import { rank, select, SORT_KEYS, type Filters, type Preference } from './ranking.js';
import { countDistinct, DIMENSIONS } from './spread.js';
import type { Recommendation, RecommendRequest } from './tools/recommend-hosts.js';

const MAX_RANKED = 200;

const SERVICE_SORT: Record<Preference, string> = {
  cheap: 'leaseDrops:asc',
  capacity: 'availableInstances:desc',
  reputation: 'hostReputation:desc',
};

type Outcome = Pick<Recommendation, 'ranked' | 'cluster' | 'note'>;

const limitOf = ({ limit }: RecommendRequest): number => Math.min(Math.floor(limit), MAX_RANKED);

function filtersOf(request: RecommendRequest, isLive: boolean): Filters {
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

function queryOf(prefer: Preference, filters: Filters): HostQuery {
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

function isEnough(read: Host[], request: RecommendRequest, filters: Filters): boolean {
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
  const ranked = rank(rank(usable, 'reputation'), prefer);
  return {
    cluster: planCluster(ranked, { size, threshold, moments }),
    note: `The cluster's reputation floor is ${minReputation}.`,
  };
}

function choose(
  candidates: readonly Host[],
  request: RecommendRequest,
  filters: Filters,
  sourceNotes: readonly string[],
): Outcome {
  const { hosts, leftOut } = select(candidates, filters);
  const ranked = rank(hosts, request.prefer).slice(0, limitOf(request));
  const { cluster, note: clusterNote } = chooseCluster(hosts, request, filters);
  const reasons = [...leftOut].map(([reason, count]) => `${count} ${reason}`);
  const notes = [
    ...sourceNotes,
    hosts.length === 0 && 'No host matches the filters.',
    reasons.length > 0 && `Left out: ${reasons.join(', ')}.`,
    ...rankingNotes(ranked, request),
    clusterNote,
  ];
  return { ranked, cluster, note: notes.filter(Boolean).join(' ') || undefined };
}

export function recommendSupplied(hosts: Host[], request: RecommendRequest): Recommendation {
  const caveat = 'These hosts are as you supplied them: unverified, and not looked up anywhere.';
  return {
    mode: 'ranked-supplied',
    prefer: request.prefer,
    ...choose(hosts, request, filtersOf(request, false), [caveat]),
  };
}

export async function recommendLive(
  onLedger: OnLedger,
  request: RecommendRequest,
): Promise<Recommendation> {
  const filters = filtersOf(request, true);
  const query = queryOf(request.prefer, filters);
  const about = {
    mode: 'live-onledger',
    prefer: request.prefer,
    source: onLedger.source,
    query: onLedger.listUrl(query),
  } as const;
  try {
    const { hosts, unreadable, isCutShort } = await onLedger.list(query, (read) =>
      isEnough(read, request, filters),
    );
    const notes = [
      ...(unreadable > 0 ? [`${unreadable} unreadable row(s) from OnLedger were skipped.`] : []),
      ...(isCutShort
        ? [`Only the first ${hosts.length} hosts that OnLedger lists were read.`]
        : []),
    ];
    return { ...about, ...choose(hosts, request, filters, notes) };
  } catch (error) {
    if (!(error instanceof OnLedgerFailure)) throw error;
    const note = `${error.message} No hosts are listed; pass \`hosts\` to rank your own offline.`;
    return { ...about, ranked: [], note };
  }
}
