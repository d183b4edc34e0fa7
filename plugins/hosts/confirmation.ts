// Hosts are ranked by what they claim. Those that would be recommended are then looked at on the
// ledger, and the ranking is made again, until it holds only hosts that were.
import { isToolError } from '../../core/index.js';
import { pickHosts } from './cluster.js';
import type { Host } from './host.js';
import { Inspector } from './ledger/inspect.js';
import { isActive } from './ledger/moments.js';
import { hasSeveralPrices, type Offers } from './ledger/offers.js';
import { forEachAtOnce, type XahauServer } from './ledger/server.js';
import type { Snapshot } from './ledger/snapshot.js';
import { rank, rankForCluster, select, type Filters, type Selection } from './ranking.js';
import { choose, limitOf, type Outcome } from './recommend.js';
import type { RecommendRequest } from './tools/recommend-hosts.js';

export const LAPSED = 'whose heartbeat has lapsed';

const FIRST_BATCH = 16;
const MAX_CHECKED = 400;

type Verdict = { host: Host; offers: Offers } | { leftOut: string };

/** A few hosts from ever further down a ranking, whose top one operator may fill. */
const scoutsIn = (ranked: readonly Host[], count: number): Host[] =>
  Array.from({ length: count }, (_, n) =>
    Math.ceil(ranked.length ** ((n + 1) / (count + 1))),
  ).flatMap((place) => ranked[place - 1] ?? []);

export class Confirmation {
  private readonly verdicts = new Map<string, Verdict>();
  private readonly confirmedFilters: Filters;
  private isCutShort = false;

  /** `isCurrent` says that the candidates are the registry's own records in `snapshot`. */
  constructor(
    readonly snapshot: Snapshot,
    private readonly request: RecommendRequest,
    private readonly filters: Filters,
    private readonly isCurrent = false,
  ) {
    this.confirmedFilters = { ...filters, trustsActive: true };
  }

  /** The hosts as far as they are known by now: without those that failed, and with real offers. */
  revise(hosts: readonly Host[]): Host[] {
    return hosts.flatMap((host) => {
      const verdict = this.verdicts.get(host.address);
      if (!verdict) return host;
      return 'host' in verdict && !verdict.offers.isFirstUnsound ? verdict.host : [];
    });
  }

  get hasConfirmed(): boolean {
    return this.confirmed().length > 0;
  }

  /** Throws if the server fails. What was confirmed until then stays. */
  async run(server: XahauServer, candidates: readonly Host[]): Promise<void> {
    const { filters, request, verdicts } = this;
    const inspector = new Inspector(server, this.snapshot);
    const likely = rank(select(candidates, filters).hosts, request.prefer);
    // A host that claims to be full or dear may be neither.
    const unclaimed = { ...filters, minSlots: 0, maxPrice: undefined };
    const queue = [...likely, ...rank(select(candidates, unclaimed).hosts, request.prefer)];
    const byAddress = new Map(queue.map((host) => [host.address, host]));
    const isUnchecked = ({ address }: Host): boolean => !verdicts.has(address);

    for (;;) {
      const unchecked = likely.filter(isUnchecked);
      const { wanted, isFull } = this.wantedOf(unchecked);
      const due = wanted.filter(isUnchecked).flatMap(({ address }) => byAddress.get(address) ?? []);
      if (due.length === 0 && isFull) return;
      const needsScouts = request.cluster_size !== undefined && verdicts.size > 0;
      const scouts = needsScouts ? scoutsIn(unchecked, FIRST_BATCH) : [];
      const next = [...new Set([...due, ...scouts, ...byAddress.values()])].filter(isUnchecked);
      const room = MAX_CHECKED - verdicts.size;
      this.isCutShort = next.length > 0 && room === 0;
      if (next.length === 0 || room === 0) return;
      const size = Math.min(Math.max(new Set(due).size, FIRST_BATCH, verdicts.size), room);
      await this.check(inspector, next.slice(0, size));
    }
  }

  /** From confirmed hosts alone. `alsoLeftOut` counts hosts that were never candidates. */
  outcome(
    candidates: readonly Host[],
    notes: readonly (string | false)[],
    alsoLeftOut: Selection['leftOut'] = new Map(),
  ): Outcome {
    const { request, filters, verdicts } = this;
    const checked = select(this.confirmed(), this.confirmedFilters);
    const unchecked = candidates.filter(({ address }) => !verdicts.has(address));
    const failed = [...verdicts.values()].flatMap((each) =>
      'leftOut' in each ? [[each.leftOut, 1] as const] : [],
    );
    const leftOut = new Map<string, number>();
    const byClaims = select(unchecked, filters).leftOut;
    for (const [reason, count] of [...alsoLeftOut, ...byClaims, ...failed, ...checked.leftOut]) {
      if (count > 0) leftOut.set(reason, (leftOut.get(reason) ?? 0) + count);
    }
    const isRisky = (host: Host): boolean => this.offersOf(host)?.isFirstUnsound ?? false;
    const hosts = checked.hosts.filter((host) => !isRisky(host));
    const limit =
      this.isCutShort && `Only ${MAX_CHECKED} hosts were checked, so better ones may be missing.`;
    const lastResorts = checked.hosts.filter(isRisky);
    const outcome = choose({ hosts, leftOut }, request, filters, [...notes, limit], lastResorts);
    const unlisted = lastResorts.filter((host) => !outcome.ranked.includes(host)).length;
    const shown = new Set([...outcome.ranked, ...(outcome.cluster?.hosts ?? [])]);
    const note = [outcome.note, ...this.offerNotes([...shown], unlisted)].filter(Boolean).join(' ');
    return { ...outcome, note };
  }

  private offerNotes(shown: readonly Host[], unlisted: number): (string | false)[] {
    const having = (test: (offers: Offers) => boolean): string =>
      shown
        .filter((host) => [this.offersOf(host) ?? []].flat().some(test))
        .map(({ address }) => address)
        .join(', ');
    const risky = having(({ isFirstUnsound }) => isFirstUnsound);
    const mixed = having(hasSeveralPrices);
    const trap = 'evdevkit would buy a first offer that is reserved, not in EVR or wrongly priced';
    return [
      risky !== '' && `Warning: listed last and kept out of any cluster, since ${trap}: ${risky}.`,
      unlisted > 0 && `${unlisted} more were passed over, since ${trap}.`,
      mixed !== '' &&
        `These have offers at several prices, and that of the first is given: ${mixed}.`,
    ];
  }

  /** Whom the answer would name if every host in `unchecked` were as good as it claims. */
  private wantedOf(unchecked: readonly Host[]): { wanted: Host[]; isFull: boolean } {
    const { prefer, cluster_size: size = 0 } = this.request;
    const limit = limitOf(this.request);
    const sound = select(this.revise(this.confirmed()), this.confirmedFilters).hosts;
    // The registry holds no domain, so until it is read each host may have one of its own.
    const hopeful = unchecked.map((host) => ({ ...host, domain: host.domain ?? host.address }));
    const pool = [...sound, ...hopeful];
    const cluster = size > 0 ? pickHosts(rankForCluster(pool, prefer), size) : [];
    return {
      wanted: [...cluster, ...rank(pool, prefer).slice(0, limit)],
      isFull: pool.length >= Math.max(limit, size),
    };
  }

  private async check(inspector: Inspector, batch: readonly Host[]): Promise<void> {
    const judged = new Map<Host, Verdict>();
    try {
      await forEachAtOnce(batch, async (host) => {
        judged.set(host, await this.judge(inspector, host));
      });
    } finally {
      // In the batch's order, so that ties do not depend on which reply came first.
      for (const host of batch) {
        const verdict = judged.get(host);
        if (verdict) this.verdicts.set(host.address, verdict);
      }
    }
  }

  private async judge(inspector: Inspector, candidate: Host): Promise<Verdict> {
    try {
      const registered = this.isCurrent ? candidate : await inspector.registered(candidate);
      if (!registered) return { leftOut: 'not in the registry' };
      if (!isActive(this.snapshot.moments, registered.lastHeartbeatIndex ?? 0)) {
        return { leftOut: LAPSED };
      }
      const { host, offers } = await inspector.offering(registered);
      if (offers.prices.length === 0) return { leftOut: 'with no offer that can be bought' };
      return { host: await inspector.withDomain(host), offers };
    } catch (error) {
      if (!isToolError(error) || error.code !== 'LEDGER_INCOMPLETE') throw error;
      return { leftOut: 'that the server gave only in part (a stale marker or a short record)' };
    }
  }

  private confirmed(): Host[] {
    return [...this.verdicts.values()].flatMap((each) => ('host' in each ? each.host : []));
  }

  private offersOf({ address }: Host): Offers | undefined {
    const verdict = this.verdicts.get(address);
    return verdict && 'offers' in verdict ? verdict.offers : undefined;
  }
}
