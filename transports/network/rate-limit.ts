import { RateLimiterRedis } from 'rate-limiter-flexible';
import type { RedisLink } from '../../core/services/redis-link.js';
import { Refusal } from '../rpc/errors.js';

const WINDOW_SECONDS = 60;

/** Calls a minute per client. Counted here always, and across replicas while Redis answers. */
export class RateLimit {
  /** In the order in which they end. */
  private readonly windows = new Map<string, { calls: number; endsAt: number }>();
  private shared: RateLimiterRedis | undefined;

  constructor(
    private readonly perMinute: number,
    private readonly redis?: RedisLink,
  ) {}

  get isOn(): boolean {
    return this.perMinute > 0;
  }

  /** Fails with a Refusal that says how long to wait. Without Redis there is nothing to await. */
  charge(client: string, calls = 1): Promise<void> | undefined {
    this.chargeHere(client, calls);
    return this.redis && this.chargeShared(this.redis, client, calls);
  }

  private chargeHere(client: string, calls: number): void {
    const now = Date.now();
    let window = this.windows.get(client);
    if (!window || window.endsAt <= now) {
      for (const [name, { endsAt }] of this.windows) {
        if (endsAt > now) break;
        this.windows.delete(name);
      }
      this.windows.set(client, (window = { calls: 0, endsAt: now + WINDOW_SECONDS * 1000 }));
    }
    window.calls += calls;
    this.refuseIfOver(window.calls, window.endsAt - now);
  }

  private async chargeShared(redis: RedisLink, client: string, calls: number): Promise<void> {
    const shared = await redis.attempt((storeClient) => {
      this.shared ??= new RateLimiterRedis({
        storeClient,
        useRedisPackage: true,
        keyPrefix: 'evernode-mcp:v1:rate',
        points: this.perMinute,
        duration: WINDOW_SECONDS,
      });
      // `penalty` counts like `consume`, but does not reject, so a rejection is a Redis fault.
      return this.shared.penalty(client, calls);
    });
    if (shared) this.refuseIfOver(shared.value.consumedPoints, shared.value.msBeforeNext);
  }

  private refuseIfOver(calls: number, msLeft: number): void {
    if (calls <= this.perMinute) return;
    const seconds = Math.max(1, Math.ceil(msLeft / 1000));
    const message = `One client may make ${this.perMinute} calls a minute.`;
    throw new Refusal(429, 'RATE_LIMITED', message, `Try again in ${seconds} s.`, seconds);
  }
}
