import { isValidClassicAddress } from 'ripple-address-codec';
import { needsMajority, votesNeeded } from '../hotpocket/index.js';
import { freeSlots, type Host } from './host.js';
import { Exact, priceOf, unpayableWarning } from './price.js';
import { countDistinct, countValues, DIMENSIONS, pickSpread, placementOf } from './spread.js';
import type { Cluster } from './tools/recommend-hosts.js';

const OUTLIER_FACTOR = 10;

export interface ClusterRequest {
  size: number;
  threshold: number;
  moments: number;
}

function toleranceWarning({ size, threshold }: ClusterRequest): string | undefined {
  const votes = votesNeeded(size, threshold);
  if (!needsMajority(size, threshold)) {
    return `At threshold ${threshold}, two halves of the cluster could each close their own ledger.`;
  }
  if (votes < size) return undefined;
  const advice = 'Five nodes at threshold 80, or three at 66, survive one.';
  return `This cluster survives no failure: it needs ${votes} of ${size} votes. ${advice}`;
}

function sharingWarnings(hosts: readonly Host[], survives: number): string[] {
  if (hosts.length === 1) return [];
  return DIMENSIONS.flatMap((dimension) => {
    const values = hosts.flatMap((host) => placementOf(host)[dimension] ?? []);
    const largest = Math.max(0, ...countValues(values).values());
    const unknown = hosts.length - values.length;
    const effect = largest > survives ? 'would stop the cluster' : 'would take them all';
    return [
      ...(largest > 1 ? [`${largest} hosts share one ${dimension}: losing it ${effect}.`] : []),
      ...(unknown > 0 ? [`The ${dimension} of ${unknown} host(s) is unknown.`] : []),
    ];
  });
}

function priceWarnings(hosts: readonly Host[], moments: number): (string | undefined)[] {
  const prices = hosts.flatMap((host) => priceOf(host)?.toNumber() ?? []).sort((a, b) => a - b);
  const median = prices[Math.floor((prices.length - 1) / 2)] ?? 0;
  const unpriced = hosts.length - prices.length;
  return [
    unpriced > 0
      ? `The total cost is unknown: ${unpriced} host(s) give no exact price.`
      : undefined,
    prices.some((price) => price > median * OUTLIER_FACTOR)
      ? `One host costs over ${OUTLIER_FACTOR} times the median. Set max_evr_per_moment to avoid it.`
      : undefined,
    unpayableWarning(prices, moments),
  ];
}

function hostsFileWarnings(hosts: readonly Host[]): (string | undefined)[] {
  const invalid = hosts.filter(({ address }) => !isValidClassicAddress(address)).length;
  return [
    invalid > 0 ? `${invalid} address(es) are not valid Xahau addresses.` : undefined,
    hosts.length > 1 && !hosts.some((host) => freeSlots(host) === 1)
      ? 'evdevkit cluster-create would put two nodes on the first host, which has a second free ' +
        'slot. Pass these hosts to generate_deploy_commands, which leases them one by one.'
      : undefined,
  ];
}

function costOf(hosts: readonly Host[], moments: number): Partial<Cluster> {
  const prices = hosts.flatMap((host) => priceOf(host) ?? []);
  if (prices.length < hosts.length) return {};
  const perMoment = Exact.sum(...prices);
  const total = perMoment.times(moments);
  return {
    evrPerMoment: perMoment.toNumber(),
    totalEVR: total.toNumber(),
    exactTotalEVR: total.toFixed(),
  };
}

/** Hosts whose price is unknown are taken only when too few have one. */
export function pickHosts(ranked: readonly Host[], size: number): Host[] {
  const priced = ranked.filter((host) => priceOf(host));
  return pickSpread(priced.length >= size ? priced : ranked, size);
}

/** `ranked` must hold at least `size` hosts. */
export function planCluster(ranked: readonly Host[], request: ClusterRequest): Cluster {
  const { size, threshold, moments } = request;
  const picked = pickHosts(ranked, size);
  // cluster-create leases the first host twice, unless that fills it.
  const first = picked.filter((host) => freeSlots(host) === 1).slice(0, 1);
  const hosts = [...new Set([...first, ...picked])];
  const votes = votesNeeded(size, threshold);
  return {
    hosts,
    hostsFile: hosts.map(({ address }) => `${address}\n`).join(''),
    moments,
    ...costOf(hosts, moments),
    threshold,
    votesNeeded: votes,
    survivesFailures: size - votes,
    spread: {
      domains: countDistinct(hosts, 'domain'),
      networks: countDistinct(hosts, 'network'),
      countries: countDistinct(hosts, 'country'),
    },
    warnings: [
      toleranceWarning(request),
      ...sharingWarnings(hosts, size - votes),
      ...priceWarnings(hosts, moments),
      ...hostsFileWarnings(hosts),
    ].filter((warning) => warning !== undefined),
  };
}
