import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync } from 'node:fs';
import path from 'node:path';
import type { Duplex } from 'node:stream';
import { clip } from '../../../core/index.js';
import { MAX_FOLDER_BYTES, MAX_LOG_CHARS, MAX_OUTPUT_BYTES } from '../limits.js';
import type { AllowedHost } from './allowed-hosts.js';
import type { Activity, Fault, Job, Outcome } from './job.js';
import { FolderTooLarge } from './node-folder.js';
import type { NplPort } from './npl.js';
import { activeOnSeenBy, contractArguments, FD, layOutInputs, splitOutputs } from './protocol.js';
import { Recorder } from './recorder.js';
import { STATE } from './tree.js';
import { CAN_WATCH_USAGE, watchUsage, type Limits } from './usage.js';
import type { Workspace } from './workspace.js';

const MIB = 2 ** 20;
const POST_EXEC_SCRIPT = `${STATE}/post_exec.sh`;
const ZONE_AND_LOCALE = /^(?:TZ|LANG|LC_\w+)$/;

export interface RunnerOptions extends Limits {
  workspace: Workspace;
  entry: { file: string; isModule: boolean; hasTypeScript: boolean };
  seed: number;
  nodeCount: number;
  allowedHosts: AllowedHost[];
  signal: AbortSignal;
}

const knows = (flag: string): boolean => process.allowedNodeEnvironmentFlags.has(flag);

/** Runs the contract once on one node: a real process, fed as hpcore feeds it. */
export class Runner {
  constructor(private readonly options: RunnerOptions) {}

  async run(job: Job, npl: NplPort): Promise<Outcome> {
    const { signal } = this.options;
    let activity: Activity;
    try {
      signal.throwIfAborted();
      job.folder.restore(job.before);
      activity = await this.supervise(this.start(job), job, npl);
    } finally {
      npl.leave();
    }
    signal.throwIfAborted();
    try {
      const after = job.folder.scan();
      if (after.has(POST_EXEC_SCRIPT) && !job.ledger.isReadonly) {
        const message = 'post_exec.sh was not run, since child processes are blocked.';
        activity.faults.push({ kind: 'blocked', message });
      }
      return { ...activity, job, after };
    } catch (error) {
      if (!(error instanceof FolderTooLarge)) throw error;
      const message = `The node's files passed the limit of ${MAX_FOLDER_BYTES / MIB} MiB, or of their number.`;
      activity.faults.push({ kind: 'limit', message });
      return { ...activity, job, after: job.before };
    }
  }

  private flags({ folder, ledger }: Job): string[] {
    const { workspace, memoryMb } = this.options;
    const writable = ledger.isReadonly ? [folder.tempFolder] : [folder.root, folder.tempFolder];
    return [
      knows('--permission') ? '--permission' : '--experimental-permission',
      ...workspace.readable.map((name) => `--allow-fs-read=${name}`),
      ...writable.map((name) => `--allow-fs-write=${name}`),
      // The network is guarded host by host in assets/node/sandbox.js.
      ...['--allow-addons', '--allow-net'].filter(knows),
      ...(CAN_WATCH_USAGE ? [] : [`--max-old-space-size=${memoryMb}`]),
      '--no-warnings',
    ];
  }

  private start(job: Job): ChildProcess {
    const { workspace } = this.options;
    const { ledger, host, swap, folder, config } = job;
    const swapped = (source: string): typeof host =>
      swap?.source === source && !swap.keys ? swap.host : host;
    const { publicKey, privateKey } = swapped('node-identity');
    const inputs = layOutInputs(ledger.users);
    const stdin = workspace.openUnnamed(
      contractArguments(ledger, { ...host, publicKey, privateKey }, inputs),
    );
    const inputFile = workspace.openUnnamed(inputs.content);
    // The rest of the environment is set from inside: NODE_OPTIONS could undo the flags.
    const agreed = Object.entries(config.environment).filter(([name]) =>
      ZONE_AND_LOCALE.test(name),
    );
    try {
      const child = spawn(process.execPath, [...this.flags(job), workspace.bootScript], {
        cwd: folder.stateFolder,
        env: { TZ: swapped('time-zone').timeZone, ...Object.fromEntries(agreed) },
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
        windowsHide: true,
      });
      workspace.adopt(child);
      return child;
    } finally {
      for (const fd of [stdin, inputFile]) closeSync(fd);
    }
  }

  /** What assets/node/link.js receives first. */
  private plan({ host, swap, folder, ledger, config, isRerun }: Job): object {
    const { entry, seed, nodeCount, allowedHosts } = this.options;
    const args = config.bin_args.split(' ').filter(Boolean).slice(1);
    return {
      ...{ host, swap, nodeCount, isTraced: isRerun, allowedHosts: isRerun ? [] : allowedHosts },
      ...{ stateFolder: folder.stateFolder, tempFolder: folder.tempFolder },
      ...{
        inputFd: FD.inputs,
        controlFd: FD.control,
        nplFd: ledger.isReadonly ? undefined : FD.npl,
      },
      entry: { ...entry, file: path.join(folder.stateFolder, entry.file), args },
      seed: `${seed} ${ledger.seqNo} ${ledger.isReadonly}`,
      swappedActiveOn: swap && activeOnSeenBy(swap.host, ledger),
      ledger: ledger.seqNo,
      timestamp: ledger.timestamp,
      environment: config.environment,
      execTimeoutMs: config.round_limits.exec_timeout,
    };
  }

  private async supervise(child: ChildProcess, job: Job, npl: NplPort): Promise<Activity> {
    // Rejects with the reason, if the process could not be started.
    if (child.pid === undefined) await once(child, 'spawn');
    const { timeoutMs, memoryMb } = this.options;
    const limits = job.config.round_limits;
    const sockets = child.stdio as unknown as Duplex[];
    const stop = (fault: Fault): void => {
      if (!child.killed && child.kill('SIGKILL')) recorder.faults.push(fault);
    };
    const reply = (message: object): void =>
      void sockets[FD.link]?.write(`${JSON.stringify(message)}\n`);
    const recorder = new Recorder({ npl, reply, stop, maxNplBytes: limits.npl_output_bytes });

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
    read(FD.link, (chunk) => recorder.take(decoder.decode(chunk, { stream: true })));
    for (const fd of [1, 2]) read(fd, (chunk) => logs.push(chunk));
    const streams = job.ledger.users.map((_, index) => {
      const chunks: Buffer[] = [];
      read(FD.firstUser + index, (chunk) => chunks.push(chunk));
      return chunks;
    });
    reply(this.plan(job));

    const stopWatch = watchUsage(
      child.pid ?? 0,
      this.options,
      () => recorder.isWaiting,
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

    const log = clip(Buffer.concat(logs).toString('utf8', 0, MAX_LOG_CHARS * 4), MAX_LOG_CHARS);
    const { faults, hasStarted } = recorder;
    const isAbnormal = signal === null ? code !== 0 && !hasStarted : signal !== 'SIGINT';
    if (isAbnormal && faults.length === 0) {
      const message =
        `The process ended with ${signal ?? `code ${code}`}. ${clip(log.trim(), 500)}`.trim();
      faults.push({ kind: hasStarted ? 'crashed' : 'cannot-start', message });
    }
    const outputs = streams.map((chunks) => {
      const stream = Buffer.concat(chunks);
      const { user_output_bytes: max } = limits;
      if (max === 0 || stream.length <= max) return splitOutputs(stream);
      faults.push({
        kind: 'round-limit',
        message: `Outputs beyond user_output_bytes (${max}) were dropped.`,
      });
      return splitOutputs(stream.subarray(0, max));
    });
    const { controlMessages, sent, heard, used, sites, uncontrolled, usesSqlite } = recorder;
    return {
      ...{ outputs, log, faults, controlMessages },
      ...{ sent, heard, used, sites, uncontrolled, usesSqlite },
    };
  }
}
