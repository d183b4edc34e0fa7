import { RateLimiterMemory, RateLimiterRedis, type RateLimiterRes } from 'rate-limiter-flexible';
import type { RedisLink } from '../../core/services/redis-link.js';
import { Refusal } from '../rpc/errors.js';

const WINDOW_SECONDS = 60;

/** Calls a minute per client. Counted here always, and across replicas while Redis answers. */
export class RateLimit {
  private readonly local: RateLimiterMemory;
  private shared: RateLimiterRedis | undefined;

  constructor(
    private readonly perMinute: number,
    private readonly redis?: RedisLink,
  ) {
    this.local = new RateLimiterMemory({ points: perMinute, duration: WINDOW_SECONDS });
  }

  get isOn(): boolean {
    return this.perMinute > 0;
  }

  /** Rejects with a Refusal that says how long to wait. */
  async charge(client: string, calls = 1): Promise<void> {
    // `penalty` counts like `consume`, but does not reject, so a rejection is always a Redis fault.
    this.refuseIfOver(await this.local.penalty(client, calls));
    const shared = await this.redis?.attempt((storeClient) => {
      this.shared ??= new RateLimiterRedis({
        storeClient,
        useRedisPackage: true,
        keyPrefix: 'evernode-mcp:v1:rate',
        points: this.perMinute,
        duration: WINDOW_SECONDS,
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
