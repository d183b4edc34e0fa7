import { z } from '../../../core/index.js';
import { priceInUri } from './records.js';
import type { XahauServer } from './server.js';
import { hex } from './snapshot.js';

const PAGE_SIZE = 400;
const MAX_PAGES = 25;
const BURNABLE = 1;

export const issuedAmount = z.object({
  currency: z.string(),
  issuer: z.string(),
  value: z.string().regex(/^\d{1,99}(\.\d{0,99})?(e[+-]?\d{1,3})?$/i),
});

const tokenSchema = z.object({
  index: hex.length(64).toUpperCase(),
  Issuer: z.string(),
  Flags: z.number().optional(),
  URI: hex,
  Amount: z.unknown().optional(),
  Destination: z.string().optional(),
});

const pageSchema = z.object({
  account_objects: z.array(z.unknown()),
  marker: z.unknown().optional(),
});

export interface LeaseToken extends z.output<typeof tokenSchema> {
  /** EVR a moment, from the URI. */
  price: string;
}

function asLeaseToken(object: unknown): LeaseToken | undefined {
  const { data } = tokenSchema.safeParse(object);
  const price = data?.Flags === BURNABLE ? priceInUri(data.URI) : undefined;
  return data && price !== undefined ? { ...data, price } : undefined;
}

/** In the server's order. Undefined if there is no such account. */
export async function readLeaseTokens(
  server: XahauServer,
  account: string,
  ledger: number,
): Promise<LeaseToken[] | undefined> {
  const read = (marker: unknown, type?: string): Promise<z.output<typeof pageSchema> | undefined> =>
    server.call(
      'account_objects',
      { account, type, limit: PAGE_SIZE, ledger_index: ledger, marker },
      pageSchema,
      marker === undefined ? ['actNotFound'] : [],
    );
  const isBlank = (page?: z.output<typeof pageSchema>): boolean =>
    page?.account_objects.length === 0 && !page.marker;

  const tokens = new Map<string, LeaseToken>();
  let marker: unknown;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    let page = await read(marker, 'uri_token');
    // A stale marker looks like a last page of other objects. Unfiltered, such a page is not blank.
    if (marker && isBlank(page)) page = await read(marker);
    if (marker && isBlank(page)) {
      throw server.incomplete(`lost its place in the objects of ${account} (a stale marker)`);
    }
    if (!page) return undefined;
    for (const token of page.account_objects.map(asLeaseToken)) {
      if (token) tokens.set(token.index, token);
    }
    if (!page.marker) return [...tokens.values()];
    marker = page.marker;
  }
  throw server.incomplete(`lists over ${MAX_PAGES} pages of objects for ${account}`);
}
