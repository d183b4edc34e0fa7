import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isToolError, KernelError, type ToolError, type z } from '../../../core/index.js';
import { withDeadline } from '../deadline.js';
import type { Services } from '../services.js';
import { HostsError } from '../errors.js';
import {
  GLITCH_ATTEMPTS,
  OTHER_SERVER,
  readReply,
  serverFailed,
  type Fields,
  type Reply,
} from './reply.js';

const FIRST_BACK_OFF_MS = 250;
const LOAD_PAUSE_MS = 100;
const CONCURRENCY = 8;
const MAX_REPLY_BYTES = 16 * 1024 * 1024;

export interface Connection {
  url: string;
  /** By `performance.now()`. */
  endsAt: number;
  /** Shared by all requests of a call, so that they back off together. */
  pause: { until: number };
}

/** A Xahau JSON-RPC server, for the length of one tool call. */
export class XahauServer {
  /** The host alone, since the rest of the URL may hold a key. */
  readonly source: string;

  constructor(
    private readonly services: Services,
    private readonly connection: Connection,
  ) {
    this.source = new URL(connection.url).host;
  }

  /** Gives undefined if the server refuses with one of the codes in `absent`. */
  async call<Result>(
    method: string,
    params: Fields,
    schema: z.ZodType<Result>,
    absent: readonly string[] = [],
  ): Promise<Result | undefined> {
    const reply = await this.sendPatiently(method, params);
    if ('refusal' in reply) {
      if (absent.includes(reply.refusal)) return undefined;
      throw serverFailed(this.source, `refused ${method} (${reply.refusal})`);
    }
    const { validated, ledger_index: answered = params.ledger_index } = reply.result;
    const isPinned = typeof params.ledger_index === 'number';
    if (validated === false || (isPinned && Number(answered) !== params.ledger_index)) {
      throw serverFailed(this.source, `answered ${method} from a ledger that was not asked for`);
    }
    const { data } = schema.safeParse(reply.result);
    if (data === undefined) throw serverFailed(this.source, `sent a malformed reply to ${method}`);
    return data;
  }

  incomplete(what: string): ToolError {
    return new HostsError('LEDGER_INCOMPLETE', `The Xahau server ${this.source} ${what}.`, {
      hint: `Try again, or ${OTHER_SERVER}.`,
    });
  }

  /** Gives `work` the same server, with at most `ms` of the time that is left. */
  within<T>(ms: number, work: (server: XahauServer) => Promise<T>): Promise<T> {
    const allowed = Math.max(0, Math.min(ms, this.connection.endsAt - performance.now()));
    const seconds = Math.round(allowed / 100) / 10;
    const late = new KernelError(
      'HTTP_TIMEOUT',
      `The Xahau server ${this.source} timed out: no full answer within ${seconds} s.`,
      { hint: `Try again, or ${OTHER_SERVER}.` },
    );
    const endsAt = performance.now() + allowed;
    return withDeadline({ signal: this.services.signal, ms: allowed, late }, (signal) =>
      work(new XahauServer({ ...this.services, signal }, { ...this.connection, endsAt })),
    );
  }

  /** The same server, with at most `ms` for each request. */
  impatient(ms: number): XahauServer {
    const { settings } = this.services;
    const hurried = { ...settings, timeoutMs: Math.min(ms, settings.timeoutMs) };
    return new XahauServer({ ...this.services, settings: hurried }, this.connection);
  }

  /** Calls that miss together share one load, and a load that fails stores nothing. */
  cached<T>(key: string, ttlMs: number, load: (server: XahauServer) => Promise<T>): Promise<T> {
    const { cache, signal } = this.services;
    return cache.getOrLoad(this.cacheKey(key), { ttlMs, signal }, (shared) =>
      load(new XahauServer({ ...this.services, signal: shared }, this.connection)),
    );
  }

  forget(key: string): Promise<void> {
    return this.services.cache.delete(this.cacheKey(key));
  }

  cacheKey(key: string): string {
    return `xahau:${createHash('sha256').update(this.connection.url).digest('base64url')}:${key}`;
  }

  private async sendPatiently(
    method: string,
    params: Fields,
  ): Promise<Exclude<Reply, { setback: unknown }>> {
    const { pause, endsAt } = this.connection;
    const pauseFor = (ms: number): void => {
      pause.until = Math.max(pause.until, performance.now() + ms);
    };
    for (let attempt = 1; ; attempt++) {
      await this.waitOutPause();
      const reply = await this.send(method, params);
      if (!('setback' in reply)) {
        if ('result' in reply && reply.result.warning === 'load') pauseFor(LOAD_PAUSE_MS);
        return reply;
      }
      const { error, attempts, waitMs = FIRST_BACK_OFF_MS * 2 ** (attempt - 1) } = reply.setback;
      if (attempt >= attempts || performance.now() + waitMs >= endsAt) throw error;
      pauseFor(waitMs);
    }
  }

  private async waitOutPause(): Promise<void> {
    const { signal } = this.services;
    const { pause } = this.connection;
    while (pause.until > performance.now()) {
      await sleep(Math.ceil(pause.until - performance.now()), undefined, { signal }).catch(() =>
        signal.throwIfAborted(),
      );
    }
  }

  private async send(method: string, params: Fields): Promise<Reply> {
    const { http, settings, signal } = this.services;
    try {
      const response = await http.request(this.connection.url, {
        method: 'POST',
        json: { method, params: [params] },
        timeoutMs: settings.timeoutMs,
        maxBytes: MAX_REPLY_BYTES,
        signal,
      });
      return readReply(response, this.source);
    } catch (cause) {
      signal.throwIfAborted();
      if (!isToolError(cause) || !['HTTP_UNREACHABLE', 'HTTP_TIMEOUT'].includes(cause.code)) {
        throw cause;
      }
      const code = cause.code === 'HTTP_TIMEOUT' ? 'HTTP_TIMEOUT' : 'HTTP_UNREACHABLE';
      const hint = `Check the connection, or ${OTHER_SERVER}.`;
      const error = new KernelError(code, `Xahau: ${cause.message}`, { hint });
      const wasDropped = /ECONNRESET|EPIPE/.test(cause.message);
      return { setback: { error, attempts: wasDropped ? GLITCH_ATTEMPTS : 1 } };
    }
  }
}

/** Works on a few items at a time. After a failure none is begun, and the first is thrown. */
export async function forEachAtOnce<T>(
  items: readonly T[],
  work: (item: T) => Promise<void>,
): Promise<void> {
  const waiting = items.toReversed();
  const failures: unknown[] = [];
  const lane = async (): Promise<void> => {
    for (let item; failures.length === 0 && (item = waiting.pop()) !== undefined;) {
      await work(item).catch((error: unknown) => failures.push(error));
    }
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, lane));
  if (failures.length > 0) throw failures[0];
}

/** The cause and the fix of a failed read, as sentences. Anything else is thrown on. */
export function describeFailure(error: unknown, signal: AbortSignal): string {
  signal.throwIfAborted();
  if (!isToolError(error)) throw error;
  return [error.message, error.hint].filter(Boolean).join(' ');
}
