import { setTimeout as sleep } from 'node:timers/promises';
import type { Limits } from '../../core/config/schema.js';
import { Refusal } from './errors.js';

export const shuttingDown = (): Refusal =>
  new Refusal(503, 'SHUTTING_DOWN', 'The server is shutting down.', 'Send the call again.', 1);

/** Counts the calls in flight, bounds them, and lets them finish at shutdown. */
export class Gate {
  private total = 0;
  private readonly byClient = new Map<string, number>();
  private isOpen = true;
  private onIdle: (() => void) | undefined;

  constructor(private readonly limits: Limits) {}

  get inFlight(): number {
    return this.total;
  }

  get isDraining(): boolean {
    return !this.isOpen;
  }

  /** Throws a Refusal, or else must be followed by `leave`. */
  enter(client: string, calls = 1): void {
    if (!this.isOpen) throw shuttingDown();
    const { maxCallsInFlight, maxCallsInFlightPerClient } = this.limits;
    const own = (this.byClient.get(client) ?? 0) + calls;
    if (own > maxCallsInFlightPerClient) {
      const message = `One client may have ${maxCallsInFlightPerClient} calls in flight.`;
      throw new Refusal(429, 'TOO_MANY_CALLS', message, 'Wait for some to finish.', 1);
    }
    if (this.total + calls > maxCallsInFlight) {
      const message = `The server is at its limit of ${maxCallsInFlight} calls in flight.`;
      throw new Refusal(503, 'SERVER_BUSY', message, 'Try again shortly.', 1);
    }
    this.byClient.set(client, own);
    this.total += calls;
  }

  leave(client: string, calls = 1): void {
    const own = (this.byClient.get(client) ?? 0) - calls;
    if (own > 0) this.byClient.set(client, own);
    else this.byClient.delete(client);
    this.total -= calls;
    if (this.total === 0) this.onIdle?.();
  }

  /** Refuses new calls. Resolves when the rest are done, or after `timeoutMs`. */
  async drain(timeoutMs: number): Promise<void> {
    this.isOpen = false;
    if (this.total === 0) return;
    const idle = new AbortController();
    this.onIdle = () => idle.abort();
    await sleep(timeoutMs, undefined, { signal: idle.signal }).catch(() => undefined);
  }
}
