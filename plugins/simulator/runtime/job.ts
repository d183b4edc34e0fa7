import type { Problem, Source } from '../report.js';
import type { ContractConfig } from '../../hotpocket/index.js';
import type { Chain } from '../cluster/chain.js';
import type { Deeds } from '../outside/line.js';
import type { World } from '../outside/world.js';
import type { Host } from './hosts.js';
import type { NodeFolder } from './node-folder.js';
import type { Heard } from './npl.js';
import type { Ledger } from './protocol.js';
import type { Tree } from './tree.js';

/** A place in a file of the state, as V8 reports it. */
export interface Frame {
  file: string;
  line: number;
  column: number;
}

/** One call into a varied source. */
export interface Site {
  source: Source;
  key: string;
  /** Innermost first. */
  frames: Frame[];
  /** Other lines that take part, such as the timer that a read raced with. */
  related: Frame[][];
}

/** Gives a node another's value of one source, at the sites with these keys or at all. */
export interface Swap {
  source: Source;
  host: Host;
  keys?: string[];
}

/** When a node runs, in ms of simulated time. */
export interface Timing {
  /** How long after the others it starts. */
  startMs: number;
  /** It freezes for `ms` when it first waits, `atMs` or more after its start. */
  pause?: { atMs: number; ms: number };
}

/** One run of the contract on one node. */
export interface Job {
  /** The node's number, from 1. */
  node: number;
  host: Host;
  folder: NodeFolder;
  /** What the folder holds at the start. */
  before: Tree;
  ledger: Ledger;
  config: ContractConfig;
  /** What its calls to served hosts are answered from. */
  outside: { world: World; chain: Chain };
  /** A rerun records its sites, and has no network, so that nothing outside happens twice. */
  isRerun?: boolean;
  swap?: Swap;
  timing?: Timing;
  /** Any JSON, for instrumented code. */
  probe?: unknown;
}

export interface Fault {
  kind: Problem['kind'];
  message: string;
  frames?: Frame[];
  /** Where in the input file the contract had read, in order, when it threw. */
  readOffsets?: number[];
}

/** What a process did. */
export interface Activity {
  /** The messages for each user of the ledger. */
  outputs: Buffer[][];
  controlMessages: string[];
  /** NPL payloads, in base64. */
  sent: string[];
  heard: Heard[];
  log: string;
  faults: Fault[];
  used: Set<Source>;
  sites: Site[];
  /** Calls whose result the simulator cannot set. */
  uncontrolled: Pick<Site, 'source' | 'frames'>[];
  usesSqlite: boolean;
  /** Whether two operations or timers were ever pending at once. If not, nothing could race. */
  overlapped: boolean;
  /** What instrumented code reported. */
  probed: unknown[];
  deeds: Deeds;
}

export interface Outcome extends Activity {
  job: Job;
  after: Tree;
}
