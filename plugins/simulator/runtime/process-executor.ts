import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync } from 'node:fs';
import type { Duplex } from 'node:stream';
import { MAX_FOLDER_BYTES, MAX_LOG_CHARS, MAX_OUTPUT_BYTES } from '../limits.js';
import { writeBootScript } from './boot-script.js';
import type { Executor, ExecutorOptions } from './executor.js';
import type { Fault, Job, Outcome } from './job.js';
import { FolderTooLarge } from './node-folder.js';
import type { NplPort } from './npl.js';
import { handoverOf, hostOf, planOf, startUpVariables } from './plan.js';
import { FD } from './protocol.js';
import { Recorder, type Ending } from './recorder.js';
import type { Tree } from './tree.js';
import { CAN_WATCH_USAGE, watchUsage } from './usage.js';

const MIB = 2 ** 20;

/** Runs each job as a real process, fed as hpcore feeds it. This is the truth for other executors. */
export class ProcessExecutor implements Executor {
  readonly kind = 'process';
  private bootScript?: string;
  private lastRun: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: ExecutorOptions) {}

  /** A node has one folder on disk, so ledgers take turns. */
  run(jobs: readonly Job[], connect: () => NplPort[]): Promise<Outcome[]> {
    const result = this.lastRun.then(() => {
      const ports = connect();
      return Promise.all(jobs.map((job, index) => this.runJob(job, ports[index] as NplPort)));
    });
    this.lastRun = result.catch(() => undefined);
    return result;
  }

  private async runJob(job: Job, npl: NplPort): Promise<Outcome> {
    const { signal } = this.options;
    let ended: { recorder: Recorder; ending: Ending };
    try {
      signal.throwIfAborted();
      job.folder.restore(job.before);
      ended = await this.supervise(this.start(job), job, npl);
    } finally {
      npl.leave();
    }
    signal.throwIfAborted();
    return ended.recorder.finish(ended.ending, this.scan(job, ended.recorder.faults));
  }

  private scan({ folder, before }: Job, faults: Fault[]): Tree {
    try {
      return folder.scan();
    } catch (error) {
      if (!(error instanceof FolderTooLarge)) throw error;
      const message = `The node's files passed the limit of ${MAX_FOLDER_BYTES / MIB} MiB, or of their number.`;
      faults.push({ kind: 'limit', message });
      return before;
    }
  }

  private start(job: Job): ChildProcess {
    const { workspace, memoryMb } = this.options;
    const { ledger, folder } = job;
    const handover = handoverOf(job);
    this.bootScript ??= writeBootScript(workspace.root, this.kind);
    const stdin = workspace.openUnnamed(handover.stdin);
    const inputFile = workspace.openUnnamed(handover.inputs);
    try {
      return workspace.spawn(this.bootScript, {
        writable: ledger.isReadonly ? [folder.tempFolder] : [folder.root, folder.tempFolder],
        flags: [
          // The network is guarded host by host in assets/node/sandbox.js.
          ...['--allow-addons', '--allow-net'],
          ...(CAN_WATCH_USAGE ? [] : [`--max-old-space-size=${memoryMb}`]),
        ],
        cwd: folder.stateFolder,
        env: { TZ: hostOf(job, 'time-zone').timeZone, ...startUpVariables(job) },
        // The control and NPL descriptors only hold their numbers; their packets go over the link.
        stdio: [
          stdin,
          'pipe',
          'pipe',
          'pipe',
          inputFile,
          inputFile,
          inputFile,
          ...ledger.users.map(() => 'pipe' as const),
        ],
      });
    } finally {
      for (const fd of [stdin, inputFile]) closeSync(fd);
    }
  }

  private async supervise(
    child: ChildProcess,
    job: Job,
    npl: NplPort,
  ): Promise<{ recorder: Recorder; ending: Ending }> {
    // Rejects with the reason, if the process could not be started.
    if (child.pid === undefined) await once(child, 'spawn');
    const { timeoutMs, memoryMb } = this.options;
    const sockets = child.stdio as unknown as Duplex[];
    const stop = (fault: Fault): void => {
      if (!child.killed && child.kill('SIGKILL')) recorder.faults.push(fault);
    };
    const reply = (message: object): void =>
      void sockets[FD.link]?.write(`${JSON.stringify(message)}\n`);
    const recorder = new Recorder(job, { npl, reply, stop });

    let bytes = 0;
    const read = (fd: number, take: (chunk: Buffer) => unknown): void => {
      sockets[fd]
        ?.on('error', () => undefined)
        .on('data', (chunk: Buffer) => {
          if ((bytes += chunk.length) <= MAX_OUTPUT_BYTES) return take(chunk);
          const message = `Outputs, NPL messages and logs passed the limit of ${MAX_OUTPUT_BYTES / MIB} MiB.`;
          return stop({ kind: 'limit', message });
        });
    };
    const logs: Buffer[] = [];
    const decoder = new TextDecoder();
    read(FD.link, (chunk) => recorder.takeText(decoder.decode(chunk, { stream: true })));
    for (const fd of [1, 2]) read(fd, (chunk) => logs.push(chunk));
    const streams = job.ledger.users.map((_, index) => {
      const chunks: Buffer[] = [];
      read(FD.firstUser + index, (chunk) => chunks.push(chunk));
      return chunks;
    });
    reply(planOf(job, this.options));

    const stopWatch = watchUsage(
      child.pid ?? 0,
      this.options,
      { isWaiting: () => recorder.isWaiting },
      (limit) =>
        stop(
          limit === 'memory'
            ? { kind: 'limit', message: `The process passed the memory limit of ${memoryMb} MB.` }
            : {
                kind: 'timeout',
                message: `The process was still busy at the limit of ${timeoutMs} ms: an endless loop, or a socket left open.`,
              },
        ),
    );
    const [code, signal] = (await once(child, 'close').finally(stopWatch)) as [
      number | null,
      string | null,
    ];
    const log = Buffer.concat(logs).toString('utf8', 0, MAX_LOG_CHARS * 4);
    const ending = { code, signal, log, streams: streams.map((chunks) => Buffer.concat(chunks)) };
    return { recorder, ending };
  }
}
