import { KernelError, z } from '../../../core/index.js';
import type { Chain } from '../chain/chain.js';
import { EvmError, httpFailure, jsonOf, oneLine, rateLimited } from '../errors.js';

const BLOCKSCOUT_PRO_URL = 'https://api.blockscout.com/v2/api';
const NOTHING_FOUND = /^no .*found$|source code not verified/i;
const CHAIN_NOT_SERVED = /unsupported chainid|not supported for this chain/i;

interface Explorer {
  name: 'Etherscan' | 'Blockscout';
  url: string;
  apiKey?: string;
}

type Query = Record<string, string | number>;

interface Answer {
  /** Null when the explorer says in so many words that there is none. */
  result: unknown;
  /** Set when the explorer has not indexed everything yet: its words on what is missing. */
  caveat?: string;
}

const envelope = z.object({
  status: z.coerce.string().optional(),
  message: z.string().nullish(),
  result: z.unknown().optional(),
  error: z.string().optional(),
});

/** In the order to ask them. A local chain has none. */
export function explorersOf({ network, context: { settings } }: Chain): Explorer[] {
  if (network.kind === 'local') return [];
  const { etherscanApiKey, etherscanUrl, blockscoutApiKey, blockscoutUrl } = settings;
  const keyless = network.blockscoutHost && `https://${network.blockscoutHost}/api`;
  const blockscout = blockscoutUrl ?? (blockscoutApiKey ? BLOCKSCOUT_PRO_URL : keyless);
  const explorers: Explorer[] = [];
  if (etherscanApiKey)
    explorers.push({ name: 'Etherscan', url: etherscanUrl, apiKey: etherscanApiKey });
  if (blockscout) explorers.push({ name: 'Blockscout', url: blockscout, apiKey: blockscoutApiKey });
  return explorers;
}

async function ask(
  { network, context }: Chain,
  { name, url, apiKey }: Explorer,
  query: Query,
  signal: AbortSignal,
): Promise<Answer> {
  const response = await context.http.request(url, {
    query: { chainid: network.chainId, ...query, apikey: apiKey },
    signal,
  });
  const service = { name, keySetting: `${name.toUpperCase()}_API_KEY` };
  const { status, message, result, error } = envelope.safeParse(jsonOf(response)).data ?? {};
  const reason = (typeof result === 'string' && result) || error || message || undefined;
  if (!response.ok) throw httpFailure(service, response, reason);
  if (status === '1' && result != null) return { result };
  if (status === '2' && Array.isArray(result)) {
    return { result, caveat: oneLine(message ?? '') || 'it is still indexing' };
  }
  if (status === '0' && NOTHING_FOUND.test(reason ?? '')) return { result: null };

  const detail = oneLine(reason ?? 'a reply in no known form');
  if (/rate limit|max calls|too many requests/i.test(detail)) throw rateLimited(service, detail);
  throw new KernelError('SERVICE_FAILED', `${name} gave no answer for ${network.name}: ${detail}`, {
    hint: /key|chain/i.test(detail)
      ? `Check ${service.keySetting} and its plan.`
      : 'Try again later.',
  });
}

/** Asks Etherscan, and Blockscout when there is no key or its plan does not cover the chain. */
export async function queryExplorer(
  chain: Chain,
  query: Query,
  signal: AbortSignal,
): Promise<Answer & { source: string }> {
  let failure: unknown = new EvmError(
    'NO_EXPLORER',
    `No keyless explorer serves ${chain.network.name}.`,
    {
      hint: 'Set ETHERSCAN_API_KEY.',
    },
  );
  for (const explorer of explorersOf(chain)) {
    try {
      return {
        source: explorer.name.toLowerCase(),
        ...(await ask(chain, explorer, query, signal)),
      };
    } catch (error) {
      failure = error;
      if (!CHAIN_NOT_SERVED.test(String(error))) break;
    }
  }
  throw failure;
}
