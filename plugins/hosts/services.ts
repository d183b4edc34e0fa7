import { CACHE, CONFIG, HTTP, z, type Cache, type HttpClient } from '../../core/index.js';
import { HOSTS_SETTINGS, type HostsSettings } from './settings.js';

/** What every tool that reads live data injects. */
export const LIVE_SERVICES = { http: HTTP, cache: CACHE, config: CONFIG, settings: HOSTS_SETTINGS };

export interface Services {
  http: HttpClient;
  cache: Cache;
  config: { limits: { callTimeoutMs: number } };
  settings: HostsSettings;
  signal: AbortSignal;
}

export const networkSchema = z.enum(['mainnet', 'testnet']).default('mainnet');
export type Network = z.output<typeof networkSchema>;

export const sourceSchema = z.enum(['auto', 'ledger']).default('auto');
