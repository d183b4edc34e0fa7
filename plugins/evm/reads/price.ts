import { Decimal } from 'decimal.js';
import { clip, KernelError, z } from '../../../core/index.js';
import type { Context } from '../context.js';
import { httpFailure, jsonOf } from '../errors.js';
import { joinUrl } from '../join-url.js';
import type { PriceInput, PriceOutput } from '../tools/get-price.js';

const TTL_MS = 60_000;
const PUBLIC_URL = 'https://api.coingecko.com/api/v3';
const PRO_URL = 'https://pro-api.coingecko.com/api/v3';

/** CoinGecko's ids, with the names that people use in their place. */
const COINS: Record<string, string[]> = {
  bitcoin: ['btc'],
  ethereum: ['eth', 'ether'],
  binancecoin: ['bnb', 'bsc', 'binance', 'binance-coin'],
  'avalanche-2': ['avax', 'avalanche'],
  'polygon-ecosystem-token': ['pol', 'polygon', 'matic', 'matic-network'],
  arbitrum: ['arb'],
  optimism: ['op'],
  chainlink: ['link'],
  'usd-coin': ['usdc'],
  tether: ['usdt'],
  dai: [],
  solana: ['sol'],
  ripple: ['xrp'],
  cardano: ['ada'],
  dogecoin: ['doge'],
};

const quotes = z.record(z.string(), z.record(z.string(), z.number().nullable()));
const refusal = z.object({
  error: z.string().optional(),
  status: z.object({ error_message: z.string() }).optional(),
});

type Quote = z.output<typeof quotes>[string];

async function fetchQuote(
  by: 'ids' | 'symbols',
  coin: string,
  currencies: string[],
  context: Context,
): Promise<Quote | undefined> {
  const { http, cache, settings } = context;
  const { coingeckoApiKey, coingeckoProApiKey, coingeckoUrl } = settings;
  const url = joinUrl(coingeckoUrl ?? (coingeckoProApiKey ? PRO_URL : PUBLIC_URL), 'simple/price');
  const headers = coingeckoProApiKey
    ? { 'x-cg-pro-api-key': coingeckoProApiKey }
    : { 'x-cg-demo-api-key': coingeckoApiKey };
  const query = {
    [by]: coin,
    vs_currencies: currencies.join(),
    precision: 'full',
    include_last_updated_at: true,
  };

  const key = `price:${by}:${coin}:${currencies.toSorted().join()}`;
  const reply = await cache.getOrLoad(
    key,
    { ttlMs: TTL_MS, signal: context.signal },
    async (signal) => {
      const response = await http.request(url, { query, headers, signal });
      const json = jsonOf(response);
      const { data } = quotes.safeParse(json);
      if (response.ok && data) return data;
      const { error, status } = refusal.safeParse(json).data ?? {};
      const keySetting = coingeckoProApiKey ? 'COINGECKO_PRO_API_KEY' : 'COINGECKO_API_KEY';
      const reason =
        status?.error_message ?? error ?? (response.ok ? 'the reply holds no prices' : undefined);
      throw httpFailure({ name: 'CoinGecko', keySetting }, response, reason);
    },
  );
  return Object.hasOwn(reply, coin) ? reply[coin] : undefined;
}

function parseCurrencies(text: string): string[] {
  const currencies = [...new Set(text.toLowerCase().match(/[^\s,;"[\]]+/g))];
  if (currencies.length > 0 && currencies.every((code) => /^[a-z]{3,5}$/.test(code)))
    return currencies;
  throw new KernelError('INVALID_ARGUMENTS', `"${clip(text)}" is not a list of currency codes.`, {
    hint: 'Write them like usd,eur,jpy.',
  });
}

export async function readPrice(
  { crypto, currencies: list = 'usd,eur' }: PriceInput,
  context: Context,
): Promise<PriceOutput> {
  const currencies = parseCurrencies(list);
  const name = crypto.toLowerCase().replace(/^\$/, '').replace(/\s+/g, '-');
  const known = Object.entries(COINS).find(
    ([id, names]) => id === name || names.includes(name),
  )?.[0];
  const id = known ?? name;
  const isOneName = /^[\w.-]+$/.test(id);

  const byId = isOneName ? await fetchQuote('ids', id, currencies, context) : undefined;
  const quote =
    byId ??
    (isOneName && !known ? await fetchQuote('symbols', id, currencies, context) : undefined);
  if (!quote) {
    throw new KernelError('NOT_FOUND', `CoinGecko has no price for "${clip(crypto)}".`, {
      hint: 'Give one coin, by its symbol or its CoinGecko id, such as eth or shiba-inu.',
    });
  }

  const missing = currencies.filter((currency) => quote[currency] == null);
  const gap = `CoinGecko has no price of ${id} in ${missing.join(', ')}.`;
  if (missing.length === currencies.length)
    throw new KernelError('INVALID_ARGUMENTS', gap, { hint: 'Try usd or eur.' });
  const notes = [
    ...(byId
      ? []
      : [`Several coins may use the symbol ${id}. This is the one that CoinGecko ranks first.`]),
    ...(missing.length > 0 ? [gap] : []),
  ];
  const prices = currencies.flatMap((currency) => {
    const price = quote[currency];
    return price == null ? [] : [[currency, new Decimal(price).toFixed()] as const];
  });
  const updatedAt = quote.last_updated_at
    ? new Date(quote.last_updated_at * 1000).toISOString()
    : undefined;
  return { id, prices: Object.fromEntries(prices), updatedAt, source: 'coingecko', notes };
}
