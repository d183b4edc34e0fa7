import type { IncomingMessage } from 'node:http';
import type { Kernel } from '../../core/kernel.js';
import { Refusal } from '../rpc/errors.js';
import { Gate } from '../rpc/gate.js';
import type { Caller } from './caller.js';
import { clientAddresser } from './client-address.js';
import { RateLimit } from './rate-limit.js';

/** The limits that the HTTP and WebSocket endpoints of one server share. */
export class Admission {
  readonly gate: Gate;
  readonly rateLimit: RateLimit;
  /** Those whom an access token names. Limits follow them from one address to the next. */
  readonly callers = new WeakMap<IncomingMessage, Caller>();
  onRefusal: ((code: string) => void) | undefined;
  private readonly addressOf: (request: IncomingMessage) => string;

  constructor(private readonly kernel: Kernel) {
    const { limits, rateLimit, trustedProxies } = kernel.config;
    this.gate = new Gate(limits);
    this.rateLimit = new RateLimit(rateLimit, kernel.redis);
    this.addressOf = clientAddresser(trustedProxies);
  }

  clientOf(request: IncomingMessage): string {
    const caller = this.callers.get(request);
    return caller ? `subject:${caller.subject}` : this.addressOf(request);
  }

  /** Logs and counts a request that was turned away. Other errors are the registry's to log. */
  noteRefusal(
    error: unknown,
    where: { transport: string; client: string; requestId?: string },
  ): void {
    if (!(error instanceof Refusal)) return;
    this.kernel.logger.info('refused', { ...where, outcome: error.code });
    this.onRefusal?.(error.code);
  }
}
