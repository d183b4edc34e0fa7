import type { AllowedHost } from './allowed-hosts.js';
import type { Job, Outcome } from './job.js';
import { replayPort, type Heard, type NplPort } from './npl.js';
import type { Limits } from './usage.js';
import type { Workspace } from './workspace.js';

export type ExecutorKind = 'process' | 'warm';

/** Runs the contract: each job's files and inputs in, its files and outputs out. */
export interface Executor {
  readonly kind: ExecutorKind;
  /** Why some jobs ran on processes after all: the first reason that came up. */
  readonly fallback?: string;
  /**
   * Runs one ledger on these nodes, or one read request. Any number of calls may be under way.
   * `connect` gives each job its end of a new party line, and is called again if the jobs are.
   */
  run(jobs: readonly Job[], connect: () => NplPort[]): Promise<Outcome[]>;
}

export interface ExecutorOptions extends Limits {
  workspace: Workspace;
  entry: { file: string; isModule: boolean; hasTypeScript: boolean };
  seed: number;
  nodeCount: number;
  allowedHosts: AllowedHost[];
  signal: AbortSignal;
}

/** Runs one node by itself. It hears what a node heard before, or nothing. */
export async function runAlone(
  executor: Executor,
  job: Job,
  heard: readonly Heard[] = [],
): Promise<Outcome> {
  const [outcome] = await executor.run([job], () => [replayPort(heard)]);
  return outcome as Outcome;
}
