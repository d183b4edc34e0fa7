import { KernelError, type ToolError } from '../errors.js';
import type { CallContext, Progress } from '../plugin/tool.js';
import { MAX_LEARNED_FROM, type Redactor } from '../secrets/redactor.js';
import type { CallOptions } from '../services/tokens.js';
import { Workspace } from '../workspace/workspace.js';

/** One call's cancellation and progress. Most calls never look at the signal, so it is lazy. */
export class Call implements CallContext {
  private redactor: Redactor | undefined;
  private readonly unsearched: unknown[] = [];
  private controller: AbortController | undefined;
  private reason: ToolError | undefined;
  private onStop: ((reason: ToolError) => void) | undefined;
  private isOver = false;

  constructor(
    private readonly onProgress?: (update: Progress) => void,
    private readonly hasDeadline = true,
  ) {}

  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    if (this.reason) this.controller.abort(this.reason);
    return this.controller.signal;
  }

  get wasStopped(): boolean {
    return this.reason !== undefined;
  }

  readonly progress = (update: Progress): void => {
    if (!this.isOver) this.onProgress?.(this.informed()?.result(update) ?? update);
  };

  /** From here on, what leaves this call is masked, of the secrets in `args` as well. */
  maskWith(redactor: Redactor, args: unknown): void {
    this.redactor = redactor;
    this.unsearched.push(args);
  }

  /** The redactor, once it knows the secrets that this call has met. */
  informed(): Redactor | undefined {
    for (const input of this.unsearched.splice(0)) this.redactor = this.redactor?.knowing(input);
    return this.redactor;
  }

  /** A secret in a file that the call reads is treated as one in its arguments is. */
  noteFile(bytes: Buffer): void {
    if (bytes.length <= MAX_LEARNED_FROM)
      this.redactor = this.informed()?.knowing(bytes.toString());
  }

  stop(reason = new KernelError('CANCELLED', 'The call was cancelled.')): void {
    if (this.isOver) return;
    this.isOver = true;
    this.reason = reason;
    this.onStop?.(reason);
    this.controller?.abort(reason);
  }

  /** Settles with the work, or as soon as the call is stopped, whether or not the work heeds it. */
  async run<T>(work: () => T | Promise<T>, timeoutMs: number, label: string): Promise<T> {
    let timer: NodeJS.Timeout | undefined;
    try {
      if (this.reason) throw this.reason;
      const outcome = work();
      if (typeof (outcome as Partial<Promise<T>> | undefined)?.then !== 'function') return outcome;
      const expire = (): void => {
        const message = `${label} did not finish within ${timeoutMs} ms.`;
        this.stop(new KernelError('TIMEOUT', message, { hint: 'Try again with less input.' }));
      };
      if (this.hasDeadline) timer = setTimeout(expire, timeoutMs);
      return await new Promise<T>((resolve, reject) => {
        this.onStop = reject;
        (outcome as Promise<T>).then(resolve, reject);
        if (this.reason) reject(this.reason);
      });
    } finally {
      clearTimeout(timer);
      this.isOver = true;
    }
  }
}

/** Runs `work` with a Call that follows an outside signal. */
export async function withCall<T>(
  { signal, progress, hasDeadline }: CallOptions,
  work: (call: Call) => Promise<T>,
): Promise<T> {
  const call = new Call(progress, hasDeadline);
  const stop = (): void => call.stop();
  if (signal?.aborted) stop();
  signal?.addEventListener('abort', stop, { once: true });
  try {
    return await work(call);
  } finally {
    signal?.removeEventListener('abort', stop);
  }
}

/** What a handler is given: its services, with the call's signal still lazy. */
export class HandlerContext implements CallContext {
  [service: string]: unknown;
  readonly #call: CallContext;
  readonly progress: CallContext['progress'];

  constructor(call: CallContext, services: object) {
    this.#call = call;
    this.progress = call.progress;
    for (const [name, service] of Object.entries(services)) {
      const isObserved = service instanceof Workspace && call instanceof Call;
      this[name] = isObserved ? service.observed((bytes) => call.noteFile(bytes)) : service;
    }
  }

  get signal(): AbortSignal {
    return this.#call.signal;
  }
}
