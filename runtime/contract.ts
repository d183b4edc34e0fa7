import type { Untyped, Values } from './fields.js';
import type { Policy } from './release/policy.js';
import type { Store } from './storage/store.js';
import type { Request, Requests } from './witness/requests.js';
import type { Tally } from './witness/tally.js';

export type Json = Record<string, unknown>;
/** A first state's `{}` and `[]` say nothing of what they will hold. */
export type Opened<State> = {
  [Key in keyof State]: State[Key] extends never[]
    ? Untyped[]
    : [keyof State[Key]] extends [never]
      ? Untyped
      : State[Key];
};
export type Config<Settings = object> = Settings & {
  admin: string | undefined;
  /** Where a node hands in its reports when its own port does not answer. */
  userPorts: string[];
  /** How long it tries each port. */
  voteTimeoutMs: number;
  /** Who may change the code. */
  liveUpgrade: Policy | false | undefined;
};

/** All that deciding code sees. Every node gives it the same. */
export interface Step<State = Json, Settings = object, Db = unknown> {
  /** One small document, which each input copies. What grows belongs in `store`. */
  state: State;
  store: Store;
  /** The handle of the contract's `database`. */
  db: Db;
  config: Config<Settings>;
  ledger: number;
  /** How far `ledger` is ahead of `ctx.lclSeqNo`: zero, unless the state came from another cluster. */
  ledgerOffset: number;
  /** In a read request these three are '', 0 and []. */
  ledgerHash: string;
  timestamp: number;
  unl: string[];
  contractId: string;
  hasSettlement: boolean;
  requests: Requests;
}

export interface Call<State = Json, Settings = object, Db = unknown> extends Step<
  State,
  Settings,
  Db
> {
  caller: string;
}

/** The fields of a reply. A promise is not one. */
export type Result = (object & { then?: never }) | undefined;

export interface Command<State = Json, Settings = object, Fields = unknown, Db = unknown> {
  fields?: Fields;
  adminOnly?: boolean;
  /** It changes nothing, so it also works as a read request. */
  readOnly?: boolean;
  /** It runs even when the state is at its limit. */
  essential?: boolean;
  // eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- a command may return nothing
  run(call: Call<State, Settings, Db>, fields: Values<Fields>): Result | void;
}

export interface NodeKeys {
  publicKey: string;
  privateKey: string;
}

/** What one node has when it looks outside. The state is saved, and changes to it are lost. */
export interface Observer<State = Json, Settings = object> extends NodeKeys {
  state: State;
  store: Store;
  config: Config<Settings>;
  ledger: number;
  unl: string[];
  signal: AbortSignal;
}

export interface Witness<State = Json, Settings = object, Data = unknown> {
  /** The deadline of `observe`: 3000 by default. */
  timeoutMs?: number | ((config: Config<Settings>) => number);
  /** Whether nodes look in this ledger. By default they do in each. */
  isDue?(request: Request<Data>, ledger: number): boolean;
  /** What this node sees, as JSON. On undefined or an error it looks again in the next ledger. */
  observe(request: Request<Data>, observer: Observer<State, Settings>): Promise<unknown>;
  /** Runs in each ledger that brings a new report. True closes the request. */
  decide(step: Step<State, Settings>, request: Request<Data>, tally: Tally): boolean;
  expire?(step: Step<State, Settings>, request: Request<Data>, tally: Tally): void;
}

/** State in files of its own, which is kept or undone together with the rest. */
export interface Database<Handle = unknown> {
  handle: Handle;
  /** Since the last commit or rollBack. */
  isChanged(): boolean;
  commit(): void;
  rollBack(): void;
  /** The files to save. */
  changes(): [name: string, bytes: Buffer][];
}

export interface DatabaseSource {
  read(file: string): Buffer | undefined;
  /** The ledger's. A read request has none. */
  timestamp?: number;
}

interface Parts<State, Settings, Db> {
  witnesses?: Record<string, Witness<State, Settings>>;
  beforeInputs?(step: Step<State, Settings, Db>): void;
  afterInputs?(step: Step<State, Settings, Db>): void;
}

export interface Contract<
  State = Json,
  SettingFields = unknown,
  Fields = Record<string, unknown>,
  Db = unknown,
> extends Parts<NoInfer<Opened<State>>, Values<SettingFields>, NoInfer<Db>> {
  version: number;
  initialState(): State;
  settings?: SettingFields;
  checkConfig?(config: Config<Values<SettingFields>>): void;
  /** By the version that each one upgrades. */
  migrations?: Record<
    number,
    (state: Untyped, step: Step<unknown, Values<SettingFields>, Db>) => void
  >;
  /** Before the migrations, for a part such as the books that has a version of its own. */
  onLoad?(step: Step<Json, Values<SettingFields>, Db>): void;
  /** For a contract whose admin can hand the role on. */
  adminOf?(state: NoInfer<State>, configured: string | undefined): string | undefined;
  /** True in a ledger in which users cannot leave. It does not count towards an upgrade's wait. */
  keepsUsersIn?(state: NoInfer<Opened<State>>, ledger: number): boolean;
  /** Runs after every change, which is undone if it throws. */
  checkState?(state: NoInfer<Opened<State>>, store: Store): void;
  database?(source: DatabaseSource): Promise<Database<Db>>;
  commands: {
    [Name in keyof Fields]: Command<
      NoInfer<Opened<State>>,
      Values<SettingFields>,
      Fields[Name],
      Db
    >;
  };
  /** Answers an input that names no command. It may not write. */
  fallback?(call: Call<NoInfer<Opened<State>>, Values<SettingFields>, Db>, text: string): Result;
}

/** An item of src/hooks.js: more commands and witnesses, for any contract. */
export interface Extension<State = Json, Settings = object> extends Parts<
  State,
  Settings,
  unknown
> {
  name: string;
  commands?: Record<string, Command<State, Settings>>;
  /** For read requests alone, so they may answer with what differs between nodes. */
  queries?: Record<string, (call: Call<State, Settings> & { node: NodeKeys }) => Result>;
  settlesMoney?: boolean;
}

/** Changes nothing. It lets TypeScript infer the state, the settings and each command's fields. */
export function defineContract<State, SettingFields, Fields, Db>(
  contract: Contract<State, SettingFields, Fields, Db>,
): Contract {
  return contract as unknown as Contract;
}
