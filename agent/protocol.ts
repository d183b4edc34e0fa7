// What the server and the page say to each other. Types only, so that both can import them.

export type Json = Record<string, unknown>;

export interface Failure {
  code: string;
  message: string;
  hint?: string;
}

export interface Network {
  networkName: string;
  displayName: string;
  chainId: number;
  symbol: string;
  testnet: boolean;
  local: boolean;
  explorerUrl?: string;
  /** For `wallet_addEthereumChain`. */
  walletParams: Json;
}

export interface Wallet {
  account: string;
  chainId: number;
}

/** As `eth_sendTransaction` takes it. */
export interface Transaction {
  from: string;
  to?: string;
  data?: string;
  value: string;
  gas?: string;
  chainId: string;
}

export interface DecodedCall {
  name: string;
  args: { name: string; type: string; value: unknown }[];
}

/** `signing` means that the wallet has the transaction; `void`, that the account or chain changed. */
export type CardState = 'open' | 'signing' | 'sent' | 'rejected' | 'cancelled' | 'expired' | 'void';

export interface Card {
  state: CardState;
  expiresAt: number;
  title: string;
  network: Network;
  from: string;
  /** Absent for a deployment. */
  to?: string;
  amount: string;
  call?: DecodedCall;
  data?: string;
  summary?: string;
  fee?: string;
  warnings: string[];
  hash?: string;
}

export interface ToolCall {
  name: string;
  args: Json;
  /** The label of the code that it is about. With no code in `args`, that code is filled in. */
  subject?: string;
}

/** Something that the conversation has shown, and a later message may speak of. */
export interface Subject {
  kind: 'project' | 'solidity' | 'deployed';
  label: string;
  /** All that it answers to. */
  names: string[];
  /** The number of the message whose reply last showed it. */
  shownAt: number;
  /** Whether that is the message that is being answered. */
  isFresh?: boolean;
  /** For a generated project. */
  template?: string;
  /** For a deployed contract: the arguments that find it. */
  place?: Json;
  /** For one that was described: its functions' names, in lower case. */
  functions?: string[];
}

/** A call that was not run, for the person to complete or to correct. */
export interface Form extends ToolCall {
  text: string;
  /** Without the fields that its subject fills. */
  inputSchema: ToolInfo['inputSchema'];
  /** The fields that need an answer. */
  asked: string[];
}

export type ToolOutcome =
  { output: Json; error?: undefined } | { output?: undefined; error: Failure };

export type EntryBody =
  | { kind: 'user' | 'reply' | 'notice'; text: string }
  | { kind: 'question'; text: string; choices: string[] }
  | { kind: 'failure'; error: Failure }
  | ({ kind: 'tool'; output?: Json; error?: Failure } & ToolCall)
  | ({ kind: 'form' } & Form)
  | { kind: 'card'; card: Card }
  | { kind: 'switch'; network: Network };

/** One item of the transcript. */
export type Entry = EntryBody & { id: string };

export type UploadPurpose = 'deploy' | 'audit' | 'check';

export interface SourceFile {
  fileName: string;
  source: string;
}

/** One line of a streamed reply. An `entry` replaces the one with its id. */
export type ChatEvent =
  | { type: 'entry'; entry: Entry }
  | { type: 'text'; id: string; text: string }
  | { type: 'confirm'; id: string }
  | { type: 'download'; name: string; files: Record<string, string> }
  | { type: 'upload'; purpose: UploadPurpose; file?: SourceFile };

export type EngineInfo = { kind: 'built-in' } | { kind: 'model'; main: string; classifier: string };

export interface SessionView {
  engine: EngineInfo;
  /** False if the server names its accounts. Nothing then works before sign-in. */
  allowsGuests: boolean;
  wallet?: Wallet;
  networks: Network[];
  entries: Entry[];
}

export interface ToolInfo {
  name: string;
  description?: string;
  inputSchema: { type: 'object'; properties?: Record<string, object>; required?: string[] };
  annotations?: { title?: string; readOnlyHint?: boolean; destructiveHint?: boolean };
  _meta?: { examples?: readonly string[] };
}
