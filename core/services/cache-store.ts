import { randomUUID } from 'node:crypto';
import type { RedisClientType } from '@keyv/redis';
import { Keyv } from 'keyv';
import { LRUCache } from 'lru-cache';
import type { RedisLink } from './redis-link.js';

// The version keeps a later format of the stored values apart from this one.
const NAMESPACE = 'evernode-mcp:v1:cache';
// Short, and renewed while the load runs, so that a replica that dies holds nobody up.
const CLAIM_MS = 2000;
const RELEASE_IF_MINE = `if redis.call('get', KEYS[1]) == ARGV[1] then redis.call('del', KEYS[1]) end`;

/** Keyv in memory, and Keyv on Redis in front of it whenever Redis answers. */
export class CacheStore {
  private readonly memory: Keyv;
  private shared: Promise<Keyv> | undefined;

  constructor(
    maxBytes: number,
    private readonly redis?: RedisLink,
  ) {
    const sizeCalculation = (text: string, key: string): number => text.length + key.length;
    this.memory = new Keyv({ store: new LRUCache({ maxSize: maxBytes, sizeCalculation }) });
  }

  async get<T>(key: string): Promise<T | undefined> {
    const shared = await this.onRedis((keyv) => keyv.get<T>(key));
    return shared ? shared.value : this.memory.get<T>(key);
  }

  async set(key: string, value: unknown, ttlMs: number): Promise<void> {
    // To Keyv, a time to live of 0 means for ever.
    if (!(ttlMs > 0)) return this.delete(key);
    await this.memory.set(key, value, Math.ceil(ttlMs));
    await this.onRedis((keyv) => keyv.set(key, value, Math.ceil(ttlMs)));
  }

  async delete(key: string): Promise<void> {
    await this.memory.delete(key);
    await this.onRedis((keyv) => keyv.delete(key));
  }

  /** The right to load a key, as a function that gives it up. Undefined if another replica has it. */
  async claim(key: string): Promise<(() => Promise<unknown>) | undefined> {
    const lock = `${NAMESPACE}-claim:${key}`;
    const owner = randomUUID();
    const { redis } = this;
    const taken = await redis?.attempt((client) =>
      client.set(lock, owner, { NX: true, PX: CLAIM_MS }),
    );
    if (!redis || !taken) return () => Promise.resolve();
    if (taken.value === null) return undefined;
    const renew = (): void => void redis.attempt((client) => client.pExpire(lock, CLAIM_MS));
    const renewal = setInterval(renew, CLAIM_MS / 4).unref();
    return () => {
      clearInterval(renewal);
      return redis.attempt((client) =>
        client.eval(RELEASE_IF_MINE, { keys: [lock], arguments: [owner] }),
      );
    };
  }

  private async onRedis<T>(work: (keyv: Keyv) => Promise<T>): Promise<{ value: T } | undefined> {
    return this.redis?.attempt(async (client) => work(await (this.shared ??= keyvOn(client))));
  }
}

async function keyvOn(client: RedisClientType): Promise<Keyv> {
  const { default: KeyvRedis } = await import('@keyv/redis');
  const store = new KeyvRedis(client, { throwOnErrors: true });
  return new Keyv({ store, namespace: NAMESPACE, useKeyPrefix: false, throwOnErrors: true }).on(
    'error',
    // RedisLink reports outages.
    () => undefined,
  );
}
