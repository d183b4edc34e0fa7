import { z } from '../../../core/index.js';
import type { Host } from '../host.js';
import { hostOf } from './hosts.js';
import { isActive } from './moments.js';
import {
  ADDRESS_PREFIX,
  addressInKey,
  decodeAddressRecord,
  decodeTokenRecord,
  NAMESPACE,
  STATE_KEYS,
  TOKEN_PREFIX,
} from './records.js';
import type { XahauServer } from './server.js';
import { cachedIn, hex, readState, type Snapshot } from './snapshot.js';

const TTL_MS = 5 * 60_000;
const PAGE_SIZE = 400;
const MAX_PAGES = 300;

export interface Registry {
  ledger: number;
  /** Those that were active. */
  hosts: Host[];
  lapsed: number;
  unreadable: number;
}

type State = Map<string, Buffer>;

const entry = z.object({ HookStateKey: hex.length(64).toUpperCase(), HookStateData: hex });

const pageSchema = z.object({
  namespace_entries: z.array(entry).optional(),
  account_objects: z.unknown().optional(),
  marker: z.string().nullish(),
});

async function readPage(
  server: XahauServer,
  { governor, ledger }: Snapshot,
  marker: string | undefined,
): Promise<z.output<typeof pageSchema>> {
  const params = { account: governor, namespace_id: NAMESPACE, limit: PAGE_SIZE, marker };
  // Another server behind the same address may know the marker, so it is sent twice.
  for (let attempt = 1; ; attempt++) {
    const page = await server.call(
      'account_namespace',
      { ...params, ledger_index: ledger },
      pageSchema,
    );
    // A stale marker is answered as a success, which only this stray field tells from the end.
    const isStale = page?.account_objects !== undefined;
    if (page?.namespace_entries && !isStale) return page;
    if (attempt < 2) continue;
    throw server.incomplete(
      isStale
        ? 'lost its place in the registry (a stale marker)'
        : 'left out a page of the registry',
    );
  }
}

async function readNamespace(server: XahauServer, snapshot: Snapshot): Promise<State> {
  const state: State = new Map();
  const markers = new Set<string>();
  for (let marker: string | undefined; markers.size < MAX_PAGES;) {
    const page = await readPage(server, snapshot, marker);
    for (const { HookStateKey, HookStateData } of page.namespace_entries ?? []) {
      state.set(HookStateKey, Buffer.from(HookStateData, 'hex'));
    }
    if (!page.marker) return state;
    marker = page.marker;
    if (markers.has(marker)) throw server.incomplete('sends the same page of the registry again');
    markers.add(marker);
  }
  throw server.incomplete(`lists over ${MAX_PAGES} pages of the registry`);
}

/** A page that was skipped leaves no other trace than that the records do not add up. */
async function checkWhole(server: XahauServer, snapshot: Snapshot, state: State): Promise<void> {
  const counts = [ADDRESS_PREFIX, TOKEN_PREFIX].map(
    (prefix) => [...state.keys()].filter((key) => key.startsWith(prefix)).length,
  );
  const stated =
    state.get(STATE_KEYS.hostCount) ?? (await readState(server, snapshot, STATE_KEYS.hostCount));
  const expected = stated && stated.length >= 4 ? stated.readUInt32LE() : Math.max(...counts);
  const found = Math.min(...counts);
  if (found >= expected) return;
  throw server.incomplete(
    `left out part of the registry: records are missing for ${expected - found} of ${expected} hosts`,
  );
}

function join(state: State, { ledger, moments }: Snapshot): Registry {
  const registry: Registry = { ledger, hosts: [], lapsed: 0, unreadable: 0 };
  for (const [key, data] of state) {
    if (!key.startsWith(ADDRESS_PREFIX)) continue;
    const record = decodeAddressRecord(data);
    if (!record) registry.unreadable++;
    else if (!isActive(moments, record.lastHeartbeatIndex)) registry.lapsed++;
    else {
      const hardware = decodeTokenRecord(state.get(record.tokenKey) ?? Buffer.of());
      registry.hosts.push({ ...hostOf(addressInKey(key), record, moments), ...hardware });
    }
  }
  return registry;
}

/** Whole, and from one ledger: that of `snapshot`, or an earlier one from the cache. */
export const recentRegistry = (server: XahauServer, snapshot: Snapshot): Promise<Registry> =>
  cachedIn(server, snapshot, { key: 'registry', ttlMs: TTL_MS }, async (shared) => {
    const state = await readNamespace(shared, snapshot);
    await checkWhole(shared, snapshot, state);
    return join(state, snapshot);
  });
