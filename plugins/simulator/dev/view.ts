// What `dev` shows: on its page, in the terminal and to the test API. It imports nothing, since
// the page is compiled for a browser.

export interface Place {
  file?: string;
  line?: number;
  /** The text of that line. */
  code?: string;
}

export interface Message {
  /** A name, or a public key. */
  user: string;
  data: unknown;
}

export interface LedgerView {
  /** Unlike a ledger's number, it is not used again after a revert. */
  id: number;
  ledger: number;
  /** Set where the row stands for a run of idle ledgers that are alike. */
  since?: number;
  status: 'agreed' | 'diverged' | 'violated' | 'hung' | 'failed';
  /** For each node: equal letters agree. Or down, hung, failed. */
  nodes: string[];
  inputs: Message[];
  outputs: Message[];
  logs: { nodes: number[]; text: string }[];
  problems: (Place & { message: string })[];
}

/** Why the cluster stopped short of a ledger. */
export interface Trouble {
  status: Exclude<LedgerView['status'], 'agreed'>;
  ledger: number;
  summary: string;
  diff?: string;
  causes: (Place & { source: string; hint?: string })[];
}

export interface PanelView {
  title: string;
  facts: [label: string, value: string][];
  tables: { title: string; columns: string[]; rows: string[][] }[];
  forms: {
    name: string;
    title: string;
    fields: { name: string; label: string; value?: string }[];
  }[];
}

export interface DevView {
  /** Stalled means that too few nodes are up. */
  status: 'running' | 'paused' | 'stalled';
  /** The last agreed one. */
  ledger: number;
  /** `stuckAt` is the ledger of a node that is behind. */
  nodes: { url: string; isUp: boolean; stuckAt?: number }[];
  trouble?: Trouble;
  /** Why the code that was last saved is not the code that runs. */
  loadError?: string;
  /** The ledger of each. They are numbered from 1. */
  snapshots: number[];
  /** The latest first. */
  ledgers: LedgerView[];
  panels: Record<string, PanelView>;
}

export type DevEvent =
  | { type: 'ledger'; ledger: LedgerView }
  | { type: 'trouble'; trouble: Trouble }
  | { type: 'note' | 'warning'; text: string }
  | { type: 'change' };
