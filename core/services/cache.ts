import type Keyv from 'keyv';
import { lazy } from '../lazy.js';
import { SingleFlight } from './single-flight.js';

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
  private readonly memory: () => Promise<Keyv>;

  constructor(maxBytes: number) {
    this.memory = lazy(async () => {
      const [{ Keyv }, { LRUCache }] = await Promise.all([import('keyv'), import('lru-cache')]);
      const sizeCalculation = (text: string, key: string): number => text.length + key.length;
      return new Keyv({ store: new LRUCache({ maxSize: maxBytes, sizeCalculation }) });
    });
  }

  namespace(name: string): Cache {
    const cache: Cache = {
      get: async (key) => (await this.memory()).get(`${name}:${key}`),
      set: async (key, value, ttlMs) => {
        await (await this.memory()).set(`${name}:${key}`, value, ttlMs);
      },
      delete: async (key) => {
        await (await this.memory()).delete(`${name}:${key}`);
      },
      getOrLoad: <T>(
        key: string,
        { ttlMs, signal }: { ttlMs: number; signal?: AbortSignal },
        load: (signal: AbortSignal) => Promise<T>,
      ) =>
        this.flights.join(`${name}:${key}`, signal, async (flightSignal) => {
          const cached = await cache.get<T>(key);
          if (cached !== undefined) return cached;
          const value = await load(flightSignal);
          await cache.set(key, value, ttlMs);
          return value;
        }),
    };
    return cache;
  }
}
