import type { Contract, Database, Step } from './contract.js';
import { ensure, Halt } from './errors.js';
import { MAX_STATE_BYTES, MAX_STORE_BYTES } from './limits.js';
import { closeNumbers } from './receipts.js';
import type { Change, Disk } from './storage/disk.js';
import { checkDocument, LEDGER_FILE, loadDocument, STATE_FILE } from './storage/document.js';
import { IMPORT_FILE, loadImport, type Document, type Exported } from './storage/document.js';
import { pair } from './storage/owner.js';
import { Store } from './storage/store.js';
import { Requests } from './witness/requests.js';

export type Facts = Omit<Step, 'state' | 'store' | 'db' | 'requests'>;

export interface Rights {
  readOnly?: boolean;
  essential?: boolean;
}

function requireFinished(result: unknown): void {
  if (!(result instanceof Promise)) return;
  result.catch(() => undefined);
  throw new Error('A promise was returned. Commands and steps must be synchronous.');
}

/** The state during one round. */
export class Session {
  readonly facts: Facts;
  readonly store: Store;
  state: Document;
  /** `state`, as of the last change that was kept. */
  json: string;
  private readonly contract: Contract;
  private readonly disk: Disk;
  private readonly isImported: boolean;
  private readonly database: Database | undefined;

  constructor(contract: Contract, facts: Facts, disk: Disk, database?: Database) {
    const read = (file: string): string | undefined => disk.read(file)?.toString();
    this.contract = contract;
    this.facts = facts;
    this.disk = disk;
    this.database = database;
    this.store = new Store(read);
    const imported = loadImport(read);
    this.isImported = imported !== undefined;
    this.state = imported?.state ?? loadDocument(contract, read);
    if (imported) this.fill(imported);
    this.migrate();
    this.json = JSON.stringify(this.state);
  }

  /** Keeps all that `work` changes or, if it throws, none of it. */
  attempt<Value>(work: (step: Step) => Value, rights: Rights = { essential: true }): Value {
    const storeBytes = this.store.bytes;
    try {
      const result = work(this.step());
      requireFinished(result);
      // A copy, so that later inputs cannot alter it. What cannot be sent fails here, and is undone.
      const copy = result === undefined ? result : JSON.parse(JSON.stringify(result));
      this.store.flush();
      const json = JSON.stringify(this.state);
      const isChanged =
        json !== this.json || this.store.pages.isChanged() || this.database?.isChanged();
      if (isChanged && rights.readOnly) throw new Error('A readOnly command wrote.');
      if (isChanged) this.contract.checkState?.(this.state, this.store);
      if (isChanged && !rights.essential) this.requireRoom(json, storeBytes);
      this.keep();
      this.json = json;
      return copy;
    } catch (error) {
      this.store.end(false);
      this.database?.rollBack();
      this.state = this.lastKept();
      throw error;
    }
  }

  /** For work that nobody is waiting on. */
  attemptOrLog(name: string, work: (step: Step) => unknown): void {
    try {
      this.attempt((step) => requireFinished(work(step)));
    } catch (error) {
      console.error(`${name} failed, and its changes were dropped:`, error);
    }
  }

  save(): void {
    this.disk.save(this.changes());
  }

  changes(): Change[] {
    const { ledger, ledgerOffset } = this.facts;
    const hasStore = this.store.pages.index().nextPage > 1 || undefined;
    const changes: Change[] = [
      ...this.store.pages.changes(),
      ...(this.database?.changes() ?? []),
      [
        LEDGER_FILE,
        JSON.stringify({ version: 1, ledger, offset: ledgerOffset || undefined, hasStore }),
      ],
    ];
    if (this.isImported) changes.push([IMPORT_FILE, null]);
    if (this.disk.read(STATE_FILE)?.toString() !== this.json) changes.push([STATE_FILE, this.json]);
    return changes;
  }

  private step(): Step {
    const { facts, state, store } = this;
    const requests = new Requests(store, facts.ledger);
    const admin = this.contract.adminOf?.(state, facts.config.admin) ?? facts.config.admin;
    const config = { ...facts.config, admin };
    pair(state, store);
    return { ...facts, config, state, store, db: this.database?.handle, requests };
  }

  private lastKept(): Document {
    'reads state';
    return JSON.parse(this.json);
  }

  private keep(): void {
    this.database?.commit();
    this.store.end(true);
  }

  private fill({ ledger, store }: Exported): void {
    for (const [name, rows] of Object.entries(store)) {
      const collection = this.store.collection(name);
      for (const [key, value] of Object.entries(rows)) collection.set(key, value);
    }
    closeNumbers(this.store, ledger);
  }

  private migrate(): void {
    const { contract, state } = this;
    contract.onLoad?.(this.step());
    while (state.version < contract.version && contract.migrations?.[state.version]) {
      requireFinished(contract.migrations[state.version]?.(state, this.step()));
      state.version += 1;
    }
    checkDocument(contract, state);
    this.store.flush();
    try {
      contract.checkState?.(state, this.store);
    } catch (error) {
      console.error(error);
      throw new Halt('state-unreadable', 'The state is damaged. Restore it from a backup.');
    }
    this.keep();
  }

  private requireRoom(json: string, storeBytes: number): void {
    const limit = Math.max(MAX_STATE_BYTES, Buffer.byteLength(this.json));
    const full = (bytes: number): string =>
      `The contract's state is at its limit of ${bytes} bytes.`;
    ensure(Buffer.byteLength(json) <= limit, 'state-full', full(MAX_STATE_BYTES));
    const hasRoom = this.store.bytes <= Math.max(MAX_STORE_BYTES, storeBytes);
    ensure(hasRoom, 'state-full', full(MAX_STORE_BYTES));
  }
}
