// Numbered records in the store, such as escrows or proposals. All are kept, and the only limit is
// on each owner's open ones, so nobody can crowd out another's.
import { ensure } from './errors.js';
import type { Untyped } from './fields.js';
import { numberKey, type Collection, type Store } from './storage/store.js';
import type { Row, Table } from './table.js';

const MAX_OPEN_PER_OWNER = 100;
const PAGE_SIZE = 100;
const EVERYONE = '*';

export interface RecordKind<Fields> {
  /** Names one record in refusals, and the collections. */
  noun: string;
  /** Besides the owner, those whose lists show the record. They never change. */
  partiesOf?(row: Row<Fields>): (string | undefined)[];
  /** The ledger from which `due` gives the record. It never changes. */
  dueOf?(row: Row<Fields>): number | undefined;
}

export class Records<Fields = Untyped> {
  private readonly kind: RecordKind<Fields>;
  private readonly rows: Collection<Row<Fields>>;
  private readonly index: Collection<number>;
  private readonly counters: Collection<number>;

  constructor(store: Store, kind: RecordKind<Fields>) {
    this.kind = kind;
    this.rows = store.collection(`${kind.noun}s`);
    this.index = store.collection(`open-${kind.noun}s`);
    this.counters = store.collection('last-ids');
  }

  add(owner: string, fields: Fields): Row<Fields> {
    const { noun } = this.kind;
    const count = this.index.rank(`owner/${owner}/~`) - this.index.rank(`owner/${owner}/`);
    const reason = `You have ${MAX_OPEN_PER_OWNER} open already. Finish one ${noun} first.`;
    ensure(count < MAX_OPEN_PER_OWNER, 'limit', reason);
    const row = { id: this.lastId() + 1, owner, status: 'open', ...fields };
    this.counters.set(noun, row.id);
    this.put(row);
    return row;
  }

  get(id: number): Row<Fields> {
    const { noun } = this.kind;
    const row = this.rows.get(numberKey(id));
    ensure(id <= this.lastId(), 'not-found', `There is no ${noun} ${id}.`);
    ensure(row, 'closed', `The ${noun} ${id} is closed, and too old to be on record.`);
    return row;
  }

  getOpen(id: number): Row<Fields> {
    const row = this.get(id);
    const reason = `The ${this.kind.noun} ${id} is already ${row.status}.`;
    ensure(row.status === 'open', 'closed', reason);
    return row;
  }

  close(row: Row<Fields>, status: string): void {
    for (const key of this.keysOf(row)) this.index.delete(key);
    row.status = status;
  }

  /** Open records by id: those of one party, or everyone's. */
  open({ party = EVERYONE, fromId = 1, limit = PAGE_SIZE } = {}): Row<Fields>[] {
    const prefix = `party/${party}/`;
    const after = prefix + numberKey(fromId - 1);
    return this.index.list({ prefix, after, limit }).map(([, id]) => this.get(id));
  }

  /** Open records that are due in this ledger or were before it. */
  due(ledger: number): Row<Fields>[] {
    const limit = this.index.rank(`due/${numberKey(ledger + 1)}`) - this.index.rank('due/');
    return this.index.list({ prefix: 'due/', limit }).map(([, id]) => this.get(id));
  }

  /** For a migration: takes over the rows of a table that was kept in `state`. */
  adopt({ nextId, open, closed }: Table<Fields>): void {
    this.counters.set(this.kind.noun, nextId - 1);
    for (const row of [...closed, ...open]) this.put(row);
  }

  private lastId(): number {
    return this.counters.get(this.kind.noun) ?? 0;
  }

  private put(row: Row<Fields>): void {
    this.rows.set(numberKey(row.id), row);
    if (row.status === 'open') for (const key of this.keysOf(row)) this.index.set(key, row.id);
  }

  private keysOf(row: Row<Fields>): string[] {
    const parties = [EVERYONE, row.owner, ...(this.kind.partiesOf?.(row) ?? [])];
    const due = this.kind.dueOf?.(row);
    return [
      `owner/${row.owner}`,
      ...parties.filter((party) => party !== undefined).map((party) => `party/${party}`),
      ...(due === undefined ? [] : [`due/${numberKey(due)}`]),
    ].map((prefix) => `${prefix}/${numberKey(row.id)}`);
  }
}
