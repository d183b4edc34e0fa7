import { isToolError, z, type HttpResponse } from '../../core/index.js';
import { credentialsInUrl } from '../../secrets/index.js';
import { withDeadline } from './deadline.js';
import { cleanText, hostSchema, isPlainAddress, type Host } from './host.js';
import type { Services } from './services.js';

const CACHE_TTL_MS = 30_000;
const PAGE_SIZE = 200;
const MAX_PAGES = 10;

/** A lookup that failed. Its message names the cause and is fit to show. */
export class OnLedgerFailure extends Error {}

export type HostQuery = Record<string, string | number | undefined>;

export interface Listing {
  hosts: Host[];
  /** Rows that were not a host. */
  unreadable: number;
  /** True if the page limit was reached while more hosts were both wanted and on offer. */
  isCutShort: boolean;
}

interface Page {
  hosts: Host[];
  rows: number;
  hasMore: boolean;
}

const refusalSchema = z.object({ success: z.literal(false), error: z.unknown().optional() });
const pageSchema = z.object({ hosts: z.array(z.unknown()), hasMore: z.unknown().optional() });

function readHost(row: unknown): Host | undefined {
  const { data } = hostSchema.safeParse(row);
  return data && isPlainAddress(data.address) ? data : undefined;
}

function jsonOrNothing(response: HttpResponse): unknown {
  try {
    return response.json();
  } catch {
    return undefined;
  }
}

function describeStatus({ status, headers }: HttpResponse): string {
  if (status === 429) {
    const seconds = /^\d{1,5}$/.exec(headers['retry-after'] ?? '')?.[0];
    const wait = seconds === undefined ? 'a minute' : `${seconds} s`;
    return `OnLedger's rate limit was reached (HTTP 429). Try again in ${wait}.`;
  }
  if (status === 404 || (status >= 300 && status < 400)) {
    const what = status === 404 ? 'was not found' : 'has moved';
    return `The OnLedger endpoint ${what} (HTTP ${status}). Check EVERNODE_MCP_ONLEDGER_URL.`;
  }
  return `OnLedger answered with an error (HTTP ${status}). Try again later.`;
}

function readBody(response: HttpResponse): unknown {
  if (!response.ok) throw new OnLedgerFailure(describeStatus(response));
  const body = response.json();
  const { data: refusal } = refusalSchema.safeParse(body);
  if (!refusal) return body;
  const reason = cleanText(refusal.error, 80);
  throw new OnLedgerFailure(
    `OnLedger reported a failure${reason ? `, in its words ${JSON.stringify(reason)}` : ''}.`,
  );
}

function readPage(response: HttpResponse): Page {
  const { data } = pageSchema.safeParse(readBody(response));
  if (!data) throw new OnLedgerFailure('OnLedger sent JSON that holds no list of hosts.');
  const hosts = data.hosts.flatMap((row) => readHost(row) ?? []);
  const rows = data.hosts.length;
  if (rows > 0 && hosts.length === 0 && data.hasMore !== true) {
    throw new OnLedgerFailure('OnLedger sent a list in which no row is a host.');
  }
  return { hosts, rows, hasMore: data.hasMore === true && rows > 0 };
}

function readOneHost(response: HttpResponse, address: string): Host {
  // A bare 404 may come from a proxy or a wrong base URL, and says nothing about the host.
  if (response.status === 404 && refusalSchema.safeParse(jsonOrNothing(response)).success) {
    throw new OnLedgerFailure(
      'The host was not found on OnLedger (HTTP 404). Check the address and its letter case; ' +
        'OnLedger lists mainnet hosts only.',
    );
  }
  const host = readHost(z.object({ host: z.unknown() }).safeParse(readBody(response)).data?.host);
  if (host?.address === address) return host;
  throw new OnLedgerFailure('OnLedger sent JSON that does not describe this host.');
}

/** The OnLedger host index, for the length of one tool call. */
export class OnLedger {
  /** The base URL without credentials, fit for results and cache keys. */
  private readonly publicBase: string;
  readonly source: string;

  constructor(private readonly services: Services) {
    const { origin, pathname, host, href } = new URL(services.settings.onledgerUrl);
    const keys = credentialsInUrl(href);
    const parts = pathname.split('/').map((part) => (keys.includes(part) ? '[redacted]' : part));
    this.publicBase = origin + parts.join('/').replace(/\/+$/, '');
    this.source = host;
  }

  listUrl(query: HostQuery, offset = 0): string {
    const fields = Object.entries({ ...query, limit: PAGE_SIZE, offset: offset || undefined });
    const search = fields
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${name}=${encodeURIComponent(String(value)).replace('%3A', ':')}`);
    return `${this.publicBase}/hosts?${search.join('&')}`;
  }

  /** Reads page after page, until `isEnough` or the end of the list. */
  list(query: HostQuery, isEnough: (hosts: Host[]) => boolean): Promise<Listing> {
    return this.withinDeadline(async (signal) => {
      // The index may change between pages, so that a host appears twice.
      const hosts = new Map<string, Host>();
      let offset = 0;
      let unreadable = 0;
      let wantsMore = true;
      for (let pages = 0; wantsMore && pages < MAX_PAGES; pages++) {
        const page = await this.get(this.listUrl(query, offset), readPage, signal);
        for (const host of page.hosts) hosts.set(host.address, host);
        offset += page.rows;
        unreadable += page.rows - page.hosts.length;
        wantsMore = page.hasMore && !isEnough([...hosts.values()]);
      }
      return { hosts: [...hosts.values()], unreadable, isCutShort: wantsMore };
    });
  }

  find(address: string): Promise<Host> {
    const url = `${this.publicBase}/hosts/${encodeURIComponent(address)}`;
    return this.withinDeadline((signal) =>
      this.get(url, (response) => readOneHost(response, address), signal),
    );
  }

  private get<T>(url: string, read: (reply: HttpResponse) => T, signal: AbortSignal): Promise<T> {
    const { http, cache, settings } = this.services;
    return cache.getOrLoad(url, { ttlMs: CACHE_TTL_MS, signal }, async (shared) => {
      const target = new URL(settings.onledgerUrl);
      const [path, search] = url.slice(this.publicBase.length).split('?');
      target.pathname = target.pathname.replace(/\/+$/, '') + path;
      target.search = [target.search, search].filter(Boolean).join('&');
      return read(await http.request(target, { signal: shared, timeoutMs: settings.timeoutMs }));
    });
  }

  private async withinDeadline<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { signal, settings } = this.services;
    const ms = settings.timeoutMs;
    const late = new OnLedgerFailure(`OnLedger timed out: no full answer within ${ms / 1000} s.`);
    try {
      return await withDeadline({ signal, ms, late }, work);
    } catch (error) {
      signal.throwIfAborted();
      if (!isToolError(error)) throw error;
      throw error.code === 'HTTP_TIMEOUT'
        ? late
        : new OnLedgerFailure(`OnLedger: ${error.message}`);
    }
  }
}
