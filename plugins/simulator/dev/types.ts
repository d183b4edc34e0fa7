import type { ClusterOptions } from '../cluster/types.js';
import type { Ledger } from '../invariants/invariants.js';
import type { ExportedState } from '../rehearsal/exported-state.js';
import type { Round, Scenario } from '../scenario/schema.js';
import type { Progress } from './progress.js';
import type { DevEvent, DevView, LedgerView } from './view.js';

export interface DevOptions extends Omit<ClusterOptions, 'folder' | 'signal'> {
  /** Node 1's. The other nodes and then the page take the next ones. Default 0: free ports. */
  port?: number;
  /** Closes a ledger at this pace alone. By default, one also closes as soon as an input comes. */
  roundtime?: number;
  /** Closes a ledger only for `step`, `send` and `skip`. */
  isManual?: boolean;
  /** A folder that keeps the state between runs. */
  stateDir?: string;
  /** A scenario whose whole setup is taken. Its rounds are not run. */
  scenarioFile?: string;
  onEvent?(event: DevEvent): void;
}

/** A cluster between two ledgers, with its past. */
export interface Checkpoint {
  startTime: number;
  progress: Progress;
  rounds: readonly Round[];
  history: readonly Ledger[];
}

export interface DevCluster {
  /** Each node's user port. */
  readonly urls: readonly string[];
  readonly pageUrl: string;
  view(): DevView;
  /** Sends an input as a named user. Gives the ledger that ran it. */
  send(user: string, data: unknown): Promise<LedgerView>;
  /** Gives the reply to a read request, or undefined if there is none. */
  read(user: string, data: unknown, node?: number): Promise<unknown>;
  /** Runs ledgers now, paused or not. It ends early at one that is not agreed. Gives the last. */
  step(count?: number): Promise<LedgerView>;
  /** Lets ledgers pass without running the contract, but for the last. */
  skip(count: number): Promise<LedgerView>;
  pause(): Promise<void>;
  /** After trouble, goes on without the inputs of the ledger that had it. */
  resume(): Promise<void>;
  /** Gives its number. */
  snapshot(): Promise<number>;
  /** By default to the last snapshot. The code stays as it is now. */
  revert(snapshot?: number): Promise<void>;
  down(node: number): Promise<void>;
  /** Leaves a node at the present ledger, until `up`. It answers, and does not vote. */
  lag(node: number): Promise<void>;
  up(node: number): Promise<void>;
  /** Does what a round of a scenario would with `services: { [name]: step }`. */
  service(name: string, step: unknown): Promise<void>;
  /** What has happened, for `simulate` to replay. */
  scenario(): Scenario;
  /** The state of the last agreed ledger, for `simulate` to rehearse new code on. */
  exportState(): Promise<ExportedState>;
  /** Reads the project again, as saving a file does. Throws if the last good code is kept. */
  reload(): Promise<void>;
  readState(path: string, node?: number): Buffer | undefined;
  readService(name: string): object | undefined;
  /** Ends every process, and frees every port. */
  close(): Promise<void>;
}
