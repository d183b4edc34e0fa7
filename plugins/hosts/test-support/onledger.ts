import { createHash } from 'node:crypto';
import { encodeAccountID } from 'ripple-address-codec';
import { startLoopback } from '../../../test/loopback.js';

/** A valid address that is the same on every run. */
export const addressOf = (name) =>
  encodeAccountID(createHash('sha256').update(String(name)).digest().subarray(0, 20));

/** A healthy host, as OnLedger lists it. */
export const row = (name, fields = {}) => ({
  address: addressOf(name),
  active: 1,
  flagged: 0,
  domain: `node.operator-${name}.com`,
  asnOrg: `Network ${name}`,
  hostingType: 'vps',
  countryCode: 'DE',
  maxInstances: 8,
  activeInstances: 3,
  availableInstances: 5,
  leaseAmount: '0.001',
  leaseDrops: 1000,
  hostReputation: 240,
  version: '1.0.0',
  ramMb: 16_000,
  diskMb: 100_000,
  lastHeartbeatIndex: Math.floor(Date.now() / 1000) - 600,
  ...fields,
});

const MINIMUMS = { minSlots: 'availableInstances', minRep: 'hostReputation', minRam: 'ramMb' };

function list(rows, query, maxPageSize) {
  const [field, direction] = (query.get('sort') ?? 'hostReputation:desc').split(':');
  const matching = rows
    .filter((host) => !host.flagged && (query.get('active') !== 'true' || host.active))
    .filter((host) => !query.has('country') || host.countryCode === query.get('country'))
    .filter((host) =>
      Object.entries(MINIMUMS).every(
        ([name, key]) => !query.has(name) || (host[key] ?? -1) >= Number(query.get(name)),
      ),
    )
    // As in SQL, nulls lead when ascending.
    .sort((a, b) => ((a[field] ?? -1) - (b[field] ?? -1)) * (direction === 'asc' ? 1 : -1));
  const limit = Math.min(Number(query.get('limit') ?? 100), maxPageSize);
  const offset = Number(query.get('offset') ?? 0);
  const hasMore = offset + limit < matching.length;
  const hosts = matching.slice(offset, offset + limit);
  const nextOffset = hasMore ? offset + limit : null;
  return { success: true, total: matching.length, limit, offset, hasMore, nextOffset, hosts };
}

/** Answers a request as the OnLedger service would, if it held `rows`. */
export const serveRows =
  (rows, { maxPageSize = Infinity } = {}) =>
  ({ url }, response) => {
    if (url.pathname.endsWith('/hosts')) return list(rows, url.searchParams, maxPageSize);
    const host = rows.find(({ address }) => url.pathname.endsWith(`/hosts/${address}`));
    response.statusCode = host ? 200 : 404;
    return host ? { success: true, host } : { success: false, error: 'Host not found' };
  };

export const startOnLedger = (rows, options) => startLoopback(serveRows(rows, options));
