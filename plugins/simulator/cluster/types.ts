import type { OutsideService } from '../../hotpocket/index.js';
import type { Checker } from '../coverage/flagged.js';
import type { ContractSource } from '../project/project.js';
import type { CoverageReport, Report, RoundReport } from '../report.js';
import type { ClusterSetup, Round } from '../scenario/schema.js';
import type { SearchFields } from '../search/schema.js';

/** What only the operator may choose. No scenario file and no caller of the tool sets these. */
export interface SandboxOptions {
  /** Hosts that the contract may connect to, each as `host` or `host:port`. */
  allowHosts?: readonly string[];
  /** More node_modules folders to take packages from. */
  moduleFolders?: readonly string[];
  /** CPU time for one process. Default 10,000. */
  timeoutMs?: number;
  /** Memory for one process. Default 512. */
  memoryMb?: number;
}

export interface ClusterOptions extends ContractSource, ClusterSetup, SandboxOptions {
  /** Closes the cluster, and rejects the round under way. */
  signal?: AbortSignal;
  /** Services that plugins contribute. `services` sets them up. */
  outside?: readonly OutsideService[];
}

export interface SimulateOptions extends ClusterOptions {
  /** Default: those of the scenario file, or with none, of a short search. */
  rounds?: Round[];
  /** Default: scenario.json in `dir`. The other options override its fields. */
  scenarioFile?: string;
  /** An exported state, or the path of one, on which to rehearse this code. */
  state?: string | object;
  /** Called before the first round, with the scenario file if one is used. */
  onStart?(start: { rounds: number; scenarioFile?: string; report: Report }): void;
  onRound?(round: RoundReport): void;
  /** If code that it flags high never runs, the verdict is not `agreed`. */
  checker?: Checker;
}

export interface SearchProgress {
  runs: number;
  ledgers: number;
  coverage: CoverageReport;
  seconds: number;
  secondsLeft: number;
}

export interface FuzzOptions
  extends ClusterOptions, SearchFields, Pick<SimulateOptions, 'checker'> {
  /** How many processes run the contract. Default: one for each core. The result is the same. */
  workers?: number;
  onProgress?(progress: SearchProgress): void;
}

export interface Cluster {
  /** Numbered from 1, in the order of the UNL. */
  readonly nodes: readonly { id: number; publicKey: string; privateKey: string }[];
  /** True after a fork, a hang or a failed start. No more rounds can run. */
  readonly hasStopped: boolean;
  round(round?: Round): Promise<RoundReport>;
  /** A file in a node's state, or undefined if it has none. */
  readState(path: string, node?: number): Buffer | undefined;
  /** A file under a node's `../`, or undefined if it has none. */
  readPrivate(path: string, node: number): Buffer | undefined;
  /** What invariants get as `services[name]`, or undefined if no such service runs. */
  readService(name: string): object | undefined;
  /** The verdict on the rounds so far. */
  report(): Report;
  /** Ends every process and removes every file. */
  close(): Promise<void>;
}
