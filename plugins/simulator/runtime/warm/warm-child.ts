import type { ChildProcess } from 'node:child_process';
import { closeSync, openSync, readSync, unlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import path from 'node:path';
import { clip, packagePath } from '../../../../core/index.js';
import { MAX_FILES, MAX_FOLDER_BYTES } from '../../limits.js';
import type { ExecutorOptions } from '../executor.js';
import type { Fault, Job, Outcome } from '../job.js';
import type { NplPort } from '../npl.js';
import { handoverOf, planOf } from '../plan.js';
import { FD } from '../protocol.js';
import { Recorder } from '../recorder.js';
import type { Tree } from '../tree.js';
import { watchUsage } from '../usage.js';
import { changesBetween, withChanges, type Change } from './changes.js';

/** A run that takes longer gains nothing from being warm, and may never end. */
const MAX_RUN_MS = 1000;
/** Past this, a job's files become those that later jobs are told apart from. */
const MAX_CHANGE_CHARS = 65_536;
const SPOILT_EXIT_CODE = 70;
const NODE_FLAGS = [
  '--experimental-vm-modules',
  '--experimental-import-meta-resolve',
  // The cache would keep every run's copy of each ES module.
  '--no-compilation-cache',
  // Nearly all objects die with their run, and other children want the other cores.
  '--single-threaded-gc',
  '--min-semi-space-size=16',
  '--max-semi-space-size=16',
];

/** The warm executor cannot say what a process would do. The message says why. */
export class Unfaithful extends Error {}
/** The child ended because of another job. */
export class Interrupted extends Error {}

interface Report {
  id: number;
  messages?: unknown[];
  unfaithful?: string;
  ending?: { code: number | null; signal: string | null; log: string; streams: string[] };
  changes?: Change[];
}

interface Run {
  job: Job;
  npl: NplPort;
  recorder: Recorder;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** Processes apply the limits on a node's folder. */
function isLarge(tree: Tree): boolean {
  let bytes = 0;
  for (const { content } of tree.values()) bytes += content?.length ?? 0;
  return bytes > MAX_FOLDER_BYTES / 2 || tree.size > MAX_FILES;
}

/** One sandboxed process that runs assets/warm, and the jobs that it has in hand. */
export class WarmChild {
  hasEnded = false;
  private readonly runs = new Map<number, Run>();
  private readonly child: ChildProcess;
  private readonly link: Socket;
  private readonly markFd: number;
  private base: Tree = new Map();
  private lastId = 0;
  private unsent = '';
  private partialLine = '';
  private errorText = '';
  private cause?: { id: number; reason: string };

  constructor(
    private readonly options: ExecutorOptions,
    script: string,
    readonly env: Record<string, string>,
  ) {
    const { workspace, memoryMb, timeoutMs } = options;
    const { resolve } = createRequire(packagePath('package.json'));
    const tools = ['cjs-module-lexer', 'sucrase'].map((name) => resolve(name));
    const markFile = path.join(workspace.root, 'mark');
    this.markFd = openSync(markFile, 'w+');
    unlinkSync(markFile);
    this.child = workspace.spawn(script, {
      args: tools,
      // With the packages that they need in turn.
      readable: tools.map((file) => file.replace(/(?<=[/\\]node_modules)[/\\].*/, '')),
      flags: [...NODE_FLAGS, `--max-old-space-size=${memoryMb}`],
      env,
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', this.markFd],
    });
    this.link = this.child.stdio[FD.link] as Socket;
    this.link.on('error', () => undefined);
    this.link.setEncoding('utf8').on('data', (text: string) => this.take(text));
    this.child.stderr?.on(
      'data',
      (chunk: Buffer) => (this.errorText = clip(this.errorText + String(chunk), 2000)),
    );

    const limitMs = Math.min(timeoutMs, MAX_RUN_MS);
    let lastMark = 0;
    const hasMovedOn = (): boolean => lastMark !== (lastMark = this.readMark()) || lastMark === 0;
    const stopWatch = watchUsage(
      this.child.pid ?? 0,
      { memoryMb, timeoutMs: limitMs, isMainThreadOnly: true },
      { isWaiting: () => false, hasMovedOn },
      (limit) =>
        this.kill(
          limit === 'time'
            ? `a round took more than ${limitMs} ms`
            : `it needs about ${memoryMb} MB or more`,
        ),
    );
    this.child.on('error', (error) => (this.errorText = error.message));
    this.child.once('close', (code) => {
      stopWatch();
      this.abandon(code);
    });
  }

  get load(): number {
    return this.runs.size;
  }

  run(job: Job, npl: NplPort): Promise<Outcome> {
    const id = ++this.lastId;
    const { stdin, inputs } = handoverOf(job);
    const changes = changesBetween(this.base, job.before);
    const size = changes.reduce((sum, [, , text = '']) => sum + text.length + 100, 0);
    const isBase = this.base.size === 0 || size > MAX_CHANGE_CHARS;
    if (isBase) this.base = job.before;
    this.send({
      id,
      plan: planOf(job, this.options),
      stdin,
      inputs: inputs.toString('base64'),
      isReadonly: job.ledger.isReadonly,
      userCount: job.ledger.users.length,
      firstUserFd: FD.firstUser,
      changes,
      isBase,
    });
    return new Promise((resolve, reject) => {
      const reply = (message: object): void => this.send({ id, ...message });
      const stop = (fault: Fault): void => {
        recorder.faults.push(fault);
        this.send({ id, isStopped: true });
      };
      const recorder = new Recorder(job, { npl, reply, stop });
      this.runs.set(id, { job, npl, recorder, resolve, reject });
      if (this.runs.size === 1) this.holdEventLoop('ref');
    });
  }

  /** What is asked in one turn of the event loop goes in one write. */
  private send(request: object): void {
    if (this.unsent === '') {
      setImmediate(() => {
        this.link.write(this.unsent);
        this.unsent = '';
      });
    }
    this.unsent += `${JSON.stringify(request)}\n`;
  }

  private take(text: string): void {
    const lines = text.split('\n');
    lines[0] = this.partialLine + lines[0];
    this.partialLine = lines.pop() ?? '';
    for (const line of lines) this.handle(JSON.parse(line) as Report);
  }

  private handle({ id, messages = [], unfaithful, ending, changes = [] }: Report): void {
    const run = this.runs.get(id);
    if (!run) return;
    for (const message of messages) run.recorder.take(message);
    if (!ending && unfaithful === undefined) return;
    this.runs.delete(id);
    if (this.runs.size === 0) this.holdEventLoop('unref');
    run.npl.leave();
    if (!ending) return run.reject(new Unfaithful(unfaithful));
    const after = withChanges(run.job.before, changes);
    if (after !== run.job.before && isLarge(after))
      return run.reject(new Unfaithful('its files are too large'));
    const streams = ending.streams.map((text) => Buffer.from(text, 'base64'));
    run.resolve(run.recorder.finish({ ...ending, streams }, after));
  }

  /** An idle child does not keep a program alive that forgot to close its cluster. */
  private holdEventLoop(how: 'ref' | 'unref'): void {
    for (const handle of [this.child, this.link, this.child.stderr as Socket]) handle[how]();
  }

  /** The id of the job whose code is running, or 0. */
  private readMark(): number {
    const mark = new Uint32Array(1);
    readSync(this.markFd, mark, 0, mark.byteLength, 0);
    return mark[0] ?? 0;
  }

  private kill(reason: string): void {
    this.cause ??= { id: this.readMark(), reason };
    this.child.kill('SIGKILL');
  }

  /** The job that was running is to blame. If none was, the child could not work, and all are. */
  private abandon(code: number | null): void {
    this.hasEnded = true;
    const reason =
      code === SPOILT_EXIT_CODE
        ? 'it changes a built-in object for good, as Object.freeze does'
        : `the warm process ended: ${clip(/^.*(?:Error|FATAL).*$/m.exec(this.errorText)?.[0] ?? `code ${code}`, 200)}`;
    const cause = this.cause ?? { id: this.readMark(), reason };
    closeSync(this.markFd);
    for (const [id, { reject }] of this.runs) {
      const isBlamed = id === cause.id || !this.runs.has(cause.id);
      reject(isBlamed ? new Unfaithful(cause.reason) : new Interrupted());
    }
    this.runs.clear();
  }
}
