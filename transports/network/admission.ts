import type { IncomingMessage } from 'node:http';
import type { Kernel } from '../../core/kernel.js';
import { Refusal } from '../rpc/errors.js';
import { Gate } from '../rpc/gate.js';
import { clientAddresser } from './client-address.js';
import { RateLimit } from './rate-limit.js';

/** The limits that the HTTP and WebSocket endpoints of one server share. */
export class Admission {
  readonly gate: Gate;
  readonly rateLimit: RateLimit;
  readonly clientOf: (request: IncomingMessage) => string;
  onRefusal: ((code: string) => void) | undefined;

  constructor(private readonly kernel: Kernel) {
    const { limits, rateLimit, trustedProxies } = kernel.config;
    this.gate = new Gate(limits);
    this.rateLimit = new RateLimit(rateLimit, kernel.redis);
    this.clientOf = clientAddresser(trustedProxies);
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
