import { MessageChannel, receiveMessageOnPort } from 'node:worker_threads';
import type { Piscina } from 'piscina';
import type { Limits } from '../config/schema.js';
import { fromErrorInfo, KernelError, messageOf, type ToolError } from '../errors.js';
import type { CallContext } from '../plugin/tool.js';
import type { Logger } from '../services/logger.js';
import type { Job, JobMessage, WorkerBoot } from './protocol.js';

// Deep syntax trees are walked by recursion.
const STACK_MB = 8;
const IDLE_MS = 5 * 60_000;

/** A bounded pool with a bounded queue. A worker that dies fails its one job, and is replaced. */
export class WorkerPool {
  private pool: Promise<Piscina<Job, void>> | undefined;
  private jobs = 0;

  constructor(
    private readonly entryFile: string,
    private readonly boot: WorkerBoot,
    private readonly limits: Limits,
    private readonly logger: Logger,
  ) {}

  /** Jobs running or waiting. */
  get load(): number {
    return this.jobs;
  }

  async run(key: string, input: unknown, call: CallContext): Promise<unknown> {
    const { workers, workerQueue } = this.limits;
    if (this.jobs >= workers + workerQueue) {
      throw new KernelError(
        'BUSY',
        `${workerQueue} heavy calls are already waiting for a worker.`,
        {
          hint: 'Try again shortly, or raise the workers or workerQueue limit.',
        },
      );
    }
    this.jobs++;
    const { port1: inbox, port2: port } = new MessageChannel();
    let outcome: Exclude<JobMessage, { progress: unknown }> | undefined;
    const receive = (message: JobMessage): void => {
      if ('progress' in message) call.progress(message.progress);
      else outcome = message;
    };
    inbox.on('message', receive);
    try {
      const pool = await (this.pool ??= this.start());
      await pool.run({ key, input, port }, { signal: call.signal, transferList: [port] });
      for (let next; (next = receiveMessageOnPort(inbox));) receive(next.message as JobMessage);
    } catch (error) {
      call.signal.throwIfAborted();
      throw this.describeLoss(error);
    } finally {
      this.jobs--;
      inbox.close();
    }
    if (outcome === undefined) throw this.describeLoss('it gave no answer');
    if ('error' in outcome) throw fromErrorInfo(outcome.error);
    if ('thrown' in outcome) throw Object.assign(new Error(), outcome.thrown);
    return outcome.output;
  }

  async close(): Promise<void> {
    await (await this.pool)?.destroy();
  }

  private async start(): Promise<Piscina<Job, void>> {
    const { Piscina } = await import('piscina');
    const pool = new Piscina<Job, void>({
      filename: this.entryFile,
      workerData: this.boot,
      // At 0, piscina leaves the queue waiting when its last worker dies.
      minThreads: 1,
      maxThreads: this.limits.workers,
      idleTimeout: IDLE_MS,
      // Blocking between jobs would freeze the timers and sockets of plugins in the worker.
      atomics: 'disabled',
      recordTiming: false,
      // Flags such as --input-type or --inspect are the parent's own, and stop a worker.
      execArgv: [],
      resourceLimits: {
        maxOldGenerationSizeMb: this.limits.workerMemoryMb,
        stackSizeMb: STACK_MB,
      },
    });
    pool.on('error', (error) => this.logger.error('idle worker died', { cause: messageOf(error) }));
    return pool;
  }

  private describeLoss(error: unknown): ToolError {
    if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY') {
      const message = `The call needed more than ${this.limits.workerMemoryMb} MB of memory.`;
      return new KernelError('OUT_OF_MEMORY', message, {
        hint: 'Send less input, or raise the workerMemoryMb limit.',
      });
    }
    return new KernelError('WORKER_CRASHED', `The call's worker died: ${messageOf(error)}.`, {
      hint: 'The worker has been replaced, and other calls are not affected.',
    });
  }
}
