import { Confirmation, LAPSED } from './confirmation.js';
import type { Host } from './host.js';
import { mayBackUp, NO_SERVER_NAMED, reachBackup, reachBackupSoon } from './ledger/backup.js';
import { targetOf, type Target } from './ledger/networks.js';
import { recentRegistry } from './ledger/registry.js';
import { describeFailure } from './ledger/server.js';
import { recentSnapshot, type Snapshot } from './ledger/snapshot.js';
import { isEnough, queryOf } from './onledger-search.js';
import { OnLedger, OnLedgerFailure, type Listing } from './onledger.js';
import { select, type Filters, type Selection } from './ranking.js';
import { choose, filtersOf, type Outcome } from './recommend.js';
import type { Services } from './services.js';
import type { Recommendation, RecommendRequest } from './tools/recommend-hosts.js';

const NO_HOSTS = 'No hosts are listed; pass `hosts` to rank your own offline.';

interface Search {
  services: Services;
  request: RecommendRequest;
  filters: Filters;
  target: Target;
}

interface Candidates {
  hosts: Host[];
  notes: (string | false)[];
  leftOut?: Selection['leftOut'];
}

type Answer = Outcome & Pick<Recommendation, 'confirmed'>;

function unconfirmed({ request, filters }: Search, candidates: Candidates, why: string): Answer {
  const { hosts, leftOut } = select(candidates.hosts, filters);
  const counted = [...(candidates.leftOut ?? []), ...leftOut].filter(([, count]) => count > 0);
  const caveat = `Heartbeats, prices and free slots are unconfirmed, as the hosts claim them. ${why}`;
  const notes = [...candidates.notes, caveat];
  const outcome = choose({ hosts, leftOut: new Map(counted) }, request, filters, notes);
  return { ...outcome, confirmed: false };
}

/** Confirmed and unconfirmed hosts are never mixed. */
function conclude(
  search: Search,
  candidates: Candidates,
  confirmation: Confirmation,
  failure: string | undefined,
): Answer {
  if (failure && !confirmation.hasConfirmed) {
    return unconfirmed(
      search,
      { ...candidates, hosts: confirmation.revise(candidates.hosts) },
      failure,
    );
  }
  const { server, network } = search.target;
  const notes = [
    ...candidates.notes,
    `Each host listed has its heartbeat and offers confirmed on Xahau ${network} (${server.source}, ledger ${confirmation.snapshot.ledger}).`,
    failure !== undefined && `The check stopped early, so better hosts may be missing. ${failure}`,
  ];
  return { ...confirmation.outcome(candidates.hosts, notes, candidates.leftOut), confirmed: true };
}

/** Why `work` failed, or undefined if it did not. */
const failureOf = (work: Promise<unknown>, { signal }: Services): Promise<string | undefined> =>
  work.then(
    () => undefined,
    (error: unknown) => describeFailure(error, signal),
  );

/** `reach` opens the ledger, and `because` says why OnLedger is not the source. */
async function fromLedger(
  search: Search,
  reach: (target: Target) => Promise<Snapshot>,
  because?: string,
): Promise<Recommendation> {
  const { services, request, target } = search;
  const filters = { ...search.filters, trustsActive: true };
  const about = {
    mode: 'live-ledger',
    prefer: request.prefer,
    source: target.server.source,
  } as const;
  try {
    return await target.server.within(Infinity, async (server) => {
      const snapshot = await reach({ ...target, server });
      const { ledger, hosts, lapsed, unreadable } = await recentRegistry(server, snapshot);
      const candidates: Candidates = {
        hosts,
        leftOut: new Map([
          [LAPSED, lapsed],
          ['with an unreadable record', unreadable],
        ]),
        notes: [
          because ?? false,
          'These are from the registry on the ledger, which has no reports on hosts and does not name their networks.',
        ],
      };
      const confirmation = new Confirmation(snapshot, request, filters, ledger === snapshot.ledger);
      const failure = await failureOf(confirmation.run(server, hosts), services);
      return { ...about, ...conclude({ ...search, filters }, candidates, confirmation, failure) };
    });
  } catch (error) {
    const notes = [because, describeFailure(error, services.signal), NO_HOSTS];
    return { ...about, ranked: [], note: notes.filter(Boolean).join(' ') };
  }
}

const candidatesIn = ({ hosts, unreadable, isCutShort }: Listing): Candidates => ({
  hosts,
  notes: [
    unreadable > 0 && `${unreadable} unreadable row(s) from OnLedger were skipped.`,
    isCutShort && `Only the first ${hosts.length} hosts that OnLedger lists were read.`,
  ],
});

async function fromOnLedger(search: Search, onLedger: OnLedger): Promise<Answer> {
  const { services, request, filters, target } = search;
  const list = (revise = (hosts: Host[]): Host[] => hosts): Promise<Listing> =>
    onLedger.list(queryOf(request.prefer, filters), (read) =>
      isEnough(revise(read), request, filters),
    );
  let listing = await list();
  if (!mayBackUp(services.settings)) {
    return unconfirmed(search, candidatesIn(listing), NO_SERVER_NAMED);
  }
  let snapshot: Snapshot;
  try {
    snapshot = await reachBackupSoon(services, target);
  } catch (error) {
    return unconfirmed(search, candidatesIn(listing), describeFailure(error, services.signal));
  }

  const confirmation = new Confirmation(snapshot, request, filters);
  const confirming = target.server.within(services.settings.timeoutMs, async (server) => {
    // Hosts that fail may leave too few, and then OnLedger has more pages.
    for (let read = -1; listing.hosts.length > read;) {
      read = listing.hosts.length;
      await confirmation.run(server, listing.hosts);
      listing = await list((hosts) => confirmation.revise(hosts));
    }
  });
  const failure = await failureOf(confirming, services).catch((error: unknown) => {
    if (error instanceof OnLedgerFailure) return error.message;
    throw error;
  });
  return conclude(search, candidatesIn(listing), confirmation, failure);
}

export async function recommendLive(
  services: Services,
  request: RecommendRequest,
): Promise<Recommendation> {
  const { prefer, network, source } = request;
  const filters = filtersOf(request, true);
  const search = { services, request, filters, target: targetOf(services, network) };
  if (network === 'testnet' || source === 'ledger') return fromLedger(search, recentSnapshot);

  const onLedger = new OnLedger(services);
  const query = onLedger.listUrl(queryOf(prefer, filters));
  const about = { mode: 'live-onledger', prefer, source: onLedger.source, query } as const;
  try {
    return { ...about, ...(await fromOnLedger(search, onLedger)) };
  } catch (error) {
    if (!(error instanceof OnLedgerFailure)) throw error;
    return mayBackUp(services.settings)
      ? fromLedger(search, (target) => reachBackup(services, target), error.message)
      : { ...about, ranked: [], note: `${error.message} ${NO_SERVER_NAMED} ${NO_HOSTS}` };
  }
}
