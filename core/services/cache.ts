import { setTimeout as sleep } from 'node:timers/promises';
import { lazy } from '../lazy.js';
import type { CacheStore } from './cache-store.js';
import type { RedisLink } from './redis-link.js';
import { SingleFlight } from './single-flight.js';

const POLL_MS = 40;
// Past this, loading twice is better than waiting on a replica that may be stuck.
const MAX_WAIT_MS = 5000;

/** A plugin's own corner of the cache. Values are stored as JSON. */
export interface Cache {
  get<T>(key: string): Promise<T | undefined>;
  set(key: string, value: unknown, ttlMs: number): Promise<void>;
  delete(key: string): Promise<void>;
  /**
   * The cached value, or else what `load` gives. Callers that miss together share one load, whose
   * signal aborts only when all of them have left. A load that throws is never cached.
   */
  getOrLoad<T>(
    key: string,
    options: { ttlMs: number; signal?: AbortSignal },
    load: (signal: AbortSignal) => Promise<T>,
  ): Promise<T>;
}

export class CacheProvider {
  private readonly flights = new SingleFlight();
  private readonly store: () => Promise<CacheStore>;

  constructor(maxBytes: number, redis?: RedisLink) {
    this.store = lazy(
      async () => new (await import('./cache-store.js')).CacheStore(maxBytes, redis),
    );
  }

  namespace(name: string): Cache {
    return {
      get: async (key) => (await this.store()).get(`${name}:${key}`),
      set: async (key, value, ttlMs) => (await this.store()).set(`${name}:${key}`, value, ttlMs),
      delete: async (key) => (await this.store()).delete(`${name}:${key}`),
      getOrLoad: (key, { ttlMs, signal }, load) =>
        this.flights.join(`${name}:${key}`, signal, (flightSignal) =>
          this.loadOnce(`${name}:${key}`, ttlMs, flightSignal, load),
        ),
    };
  }

  /** One replica loads, and the others wait for its value. */
  private async loadOnce<T>(
    key: string,
    ttlMs: number,
    signal: AbortSignal,
    load: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const store = await this.store();
    const giveUpAt = performance.now() + MAX_WAIT_MS;
    for (;;) {
      const cached = await store.get<T>(key);
      if (cached !== undefined) return cached;
      const release = await store.claim(key);
      if (!release && performance.now() < giveUpAt) {
        await sleep(POLL_MS, undefined, { signal });
        continue;
      }
      try {
        // The other replica may have finished between the miss and the claim.
        const arrived = await store.get<T>(key);
        if (arrived !== undefined) return arrived;
        const value = await load(signal);
        await store.set(key, value, ttlMs);
        return value;
      } finally {
        await release?.();
      }
    }
  }
}
