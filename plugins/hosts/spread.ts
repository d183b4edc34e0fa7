import { getDomain } from 'tldts';
import type { Host } from './host.js';

/** What hosts can share and so lose together, the worst to share first. */
export const DIMENSIONS = ['domain', 'network', 'country'] as const;
export type Dimension = (typeof DIMENSIONS)[number];
export type Placement = Record<Dimension, string | undefined>;

interface Candidate {
  host: Host;
  placement: Placement;
  position: number;
}

export function placementOf({ domain, asnOrg, countryCode }: Host): Placement {
  return {
    // One operator names its machines n1.example.co.uk, n2.example.co.uk and so on.
    domain: domain && (getDomain(domain) ?? domain).toLowerCase(),
    network: asnOrg?.toLowerCase(),
    country: countryCode,
  };
}

export function countValues<T>(values: readonly T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

function isLower(a: readonly number[], b: readonly number[]): boolean {
  const index = a.findIndex((value, i) => value !== b[i]);
  return (a[index] ?? 0) < (b[index] ?? 0);
}

/** The candidate that shares least with `chosen`; of equals, the best ranked. */
function bestAddition(candidates: Candidate[], chosen: Candidate[]): Candidate | undefined {
  const taken = new Set(chosen);
  const uses = DIMENSIONS.map((dimension) => {
    const counts = countValues(chosen.map(({ placement }) => placement[dimension]));
    // An unknown counts as shared, so that a host gains nothing by saying less.
    return ({ placement: { [dimension]: value } }: Candidate) =>
      (counts.get(value) ?? 0) + (value === undefined ? 1 : 0);
  });
  let best: { candidate: Candidate; cost: number[] } | undefined;
  for (const candidate of candidates) {
    if (taken.has(candidate)) continue;
    const cost = uses.map((use) => use(candidate));
    if (!best || isLower(cost, best.cost)) best = { candidate, cost };
  }
  return best?.candidate;
}

/** Picks `size` of the ranked hosts greedily, then swaps one at a time while that helps. */
export function pickSpread(ranked: readonly Host[], size: number): Host[] {
  const candidates = ranked.map((host, position) => ({
    host,
    position,
    placement: placementOf(host),
  }));
  const chosen: Candidate[] = [];
  // Ends, since every swap lowers the number of pairs that share, or else the sum of positions.
  for (let isSettled = false; !isSettled;) {
    isSettled = true;
    for (let seat = 0; seat < size; seat++) {
      const best = bestAddition(candidates, chosen.toSpliced(seat, 1));
      if (!best || best === chosen[seat]) continue;
      chosen[seat] = best;
      isSettled = false;
    }
  }
  return chosen.sort((a, b) => a.position - b.position).map(({ host }) => host);
}

/** How many different values of a dimension these hosts are known to have. */
export const countDistinct = (hosts: readonly Host[], dimension: Dimension): number =>
  new Set(hosts.flatMap((host) => placementOf(host)[dimension] ?? [])).size;
