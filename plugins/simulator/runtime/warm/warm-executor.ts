import { writeBootScript } from '../boot-script.js';
import type { Executor, ExecutorOptions } from '../executor.js';
import type { Job, Outcome } from '../job.js';
import type { NplPort } from '../npl.js';
import { startUpVariables } from '../plan.js';
import { Interrupted, Unfaithful, WarmChild } from './warm-child.js';

/** A contract is left to processes once it has cost this many more children than it ran ledgers. */
const MAX_LOSSES = 3;

/**
 * Runs jobs in children that stay alive, with state in memory. A ledger in which any node does what
 * is not modelled there is run again, whole, by the process executor.
 */
export class WarmExecutor implements Executor {
  readonly kind = 'warm';
  fallback?: string;
  private children: WarmChild[] = [];
  private script?: string;
  private losses = 0;

  constructor(
    private readonly options: ExecutorOptions,
    private readonly processes: Executor,
    private readonly maxChildren: number,
  ) {}

  async run(jobs: readonly Job[], connect: () => NplPort[]): Promise<Outcome[]> {
    const { signal } = this.options;
    while (this.losses < MAX_LOSSES) {
      signal.throwIfAborted();
      const env = startUpVariables(jobs[0] as Job);
      const child = this.pickChild(env);
      if (!isSameLocale(env, child.env)) {
        this.fallback ??= 'it changes the locale in patch.cfg';
        break;
      }
      const ports = connect();
      const results = await Promise.allSettled(
        jobs.map((job, index) => child.run(job, ports[index] as NplPort)),
      );
      signal.throwIfAborted();
      const errors = results.flatMap((result): unknown[] =>
        result.status === 'rejected' ? [result.reason] : [],
      );
      if (errors.length === 0) {
        this.losses--;
        return results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
      }
      const error = errors.find((each) => !(each instanceof Interrupted));
      if (error === undefined) continue;
      if (!(error instanceof Unfaithful)) throw error;
      this.fallback ??= error.message;
      if (child.hasEnded) this.losses++;
      break;
    }
    return this.processes.run(jobs, connect);
  }

  /** An idle child, else a new one, else the least busy. */
  private pickChild(env: Record<string, string>): WarmChild {
    this.children = this.children
      .filter(({ hasEnded }) => !hasEnded)
      .sort((a, b) => a.load - b.load);
    const [idlest] = this.children;
    if (idlest && (idlest.load === 0 || this.children.length >= this.maxChildren)) return idlest;
    this.script ??= writeBootScript(this.options.workspace.root, this.kind);
    const child = new WarmChild(this.options, this.script, env);
    this.children.push(child);
    return child;
  }
}

/** Node reads its default locale once, as it starts. The time zone can change. */
const isSameLocale = (a: Record<string, string>, b: Record<string, string>): boolean =>
  Object.keys({ ...a, ...b }).every((name) => name === 'TZ' || a[name] === b[name]);
