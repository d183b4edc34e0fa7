import type { RedisClientType } from '@keyv/redis';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../errors.js';
import { lazy } from '../lazy.js';
import type { Logger } from './logger.js';

const FIRST_CONNECT_MS = 1000;
const COMMAND_DEADLINE_MS = 500;
const RECONNECT_MS = 250;

/**
 * The connection that replicas share state through. Redis only ever saves work, so while it is
 * down, slow or frozen every caller is told so at once and carries on alone.
 */
export class RedisLink {
  private client: RedisClientType | undefined;
  private isStalled = false;
  private isClosed = false;
  private wasUp: boolean | undefined;

  constructor(
    private readonly url: string,
    private readonly logger: Logger,
  ) {}

  get isUp(): boolean {
    return this.client?.isReady === true && !this.isStalled;
  }

  /** Resolves once the first attempt is over, whether or not it worked. */
  readonly connect = lazy(async () => {
    const { createClient } = await import('@keyv/redis');
    if (this.isClosed) return;
    const client: RedisClientType = createClient({
      url: this.url,
      disableOfflineQueue: true,
      socket: { reconnectStrategy: RECONNECT_MS },
    });
    this.client = client;
    client.on('error', (error) => this.report(false, error)).on('ready', () => this.report(true));
    await Promise.race([
      client.connect().catch(() => undefined),
      new Promise((failed) => client.once('error', failed)),
      sleep(FIRST_CONNECT_MS, undefined, { ref: false }),
    ]);
  });

  /** What `work` gives, or undefined if Redis cannot answer in time. */
  async attempt<T>(
    work: (client: RedisClientType) => Promise<T>,
  ): Promise<{ value: T } | undefined> {
    await this.connect();
    const { client } = this;
    if (!client || !this.isUp) return undefined;
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        this.stallUntilAnswer(client);
        resolve(undefined);
      }, COMMAND_DEADLINE_MS);
      work(client)
        .then(
          (value) => resolve({ value }),
          (error: unknown) => {
            this.logger.debug('redis command failed', { cause: messageOf(error) });
            resolve(undefined);
          },
        )
        .finally(() => clearTimeout(timer));
    });
  }

  close(): void {
    this.isClosed = true;
    if (this.client?.isOpen) this.client.destroy();
  }

  // One ping waits on the silent connection, so that no call has to.
  private stallUntilAnswer(client: RedisClientType): void {
    if (this.isStalled) return;
    this.isStalled = true;
    this.report(false, `no answer in ${COMMAND_DEADLINE_MS} ms`);
    client
      .ping()
      .then(() => this.report(true))
      .catch((error: unknown) => this.report(false, error))
      .finally(() => (this.isStalled = false));
  }

  private report(isUp: boolean, cause?: unknown): void {
    if (isUp === this.wasUp || this.isClosed) return;
    this.wasUp = isUp;
    if (isUp) this.logger.info('redis is up');
    else this.logger.warn('redis is down; nothing is shared', { cause: messageOf(cause) });
  }
}
