import { RateLimiterMemory, RateLimiterRedis, type RateLimiterRes } from 'rate-limiter-flexible';
import type { RedisLink } from '../../core/services/redis-link.js';
import { Refusal } from '../rpc/errors.js';

/** Calls a minute per client. Counted here always, and across replicas while Redis answers. */
export class RateLimit {
  private readonly window: { points: number; duration: number };
  private readonly local: RateLimiterMemory;
  private shared: RateLimiterRedis | undefined;

  constructor(
    private readonly perMinute: number,
    private readonly redis?: RedisLink,
  ) {
    this.window = { points: perMinute, duration: 60 };
    this.local = new RateLimiterMemory(this.window);
  }

  /** Fails with a Refusal that says how long to wait. */
  async charge(client: string, calls = 1): Promise<void> {
    if (this.perMinute === 0) return;
    // `penalty` counts like `consume`, but does not reject, so a rejection is a Redis fault.
    this.refuseIfOver(await this.local.penalty(client, calls));
    if (!this.redis) return;
    const shared = await this.redis.attempt((storeClient) => {
      this.shared ??= new RateLimiterRedis({
        ...this.window,
        storeClient,
        useRedisPackage: true,
        keyPrefix: 'evernode-mcp:v1:rate',
      });
      return this.shared.penalty(client, calls);
    });
    if (shared) this.refuseIfOver(shared.value);
  }

  private refuseIfOver({ consumedPoints, msBeforeNext }: RateLimiterRes): void {
    if (consumedPoints <= this.perMinute) return;
    const seconds = Math.max(1, Math.ceil(msBeforeNext / 1000));
    const message = `One client may make ${this.perMinute} calls a minute.`;
    throw new Refusal(429, 'RATE_LIMITED', message, `Try again in ${seconds} s.`, seconds);
  }
}
