import { CACHE, CONFIG, HTTP, WORKERS } from '../../core/index.js';
import type { Cache, CallContext, Config, HttpClient, Workers } from '../../core/index.js';
import { SETTINGS, type EvmSettings } from './settings.js';

/** What the tools inject. */
export const SERVICES = {
  settings: SETTINGS,
  config: CONFIG,
  http: HTTP,
  cache: CACHE,
  workers: WORKERS,
};

export interface Context extends CallContext {
  settings: EvmSettings;
  config: Config;
  http: HttpClient;
  cache: Cache;
  workers: Workers;
}
