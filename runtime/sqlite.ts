// SQLite as a contract's `database`. It runs in memory, and its file is saved with the rest of the
// ledger's changes, so an input's SQL and its receipt are kept or undone together.
import type { Database, DatabaseSource } from './contract.js';
import { Refusal, unreadable } from './errors.js';

const FILE = 'state.sqlite';
const PAGE_BYTES = 4096;
/** Each ledger that has inputs loads the whole file. */
const MAX_BYTES = 64 * 1024 * 1024;
const UNAGREED = {
  random: 0,
  randomblob: 1,
  current_date: 0,
  current_time: 0,
  current_timestamp: 0,
};
const OWN_TRANSACTION = /^\s*(begin|commit|end|rollback|savepoint|release|pragma)\b/i;

export type SqlValue = string | number | Uint8Array | null;
export type SqlRow = Record<string, SqlValue>;

/** Each call takes one statement, with a value for each "?" in it. */
export interface Sql {
  all<Row = SqlRow>(sql: string, values?: SqlValue[]): Row[];
  get<Row = SqlRow>(sql: string, values?: SqlValue[]): Row | undefined;
  /** The one way to write. */
  run(sql: string, values?: SqlValue[]): { changes: number; lastInsertRowid: number };
}

interface Statement {
  step(): boolean;
  getAsObject(): SqlRow;
  free(): void;
}

interface Engine {
  exec(sql: string): unknown;
  prepare(sql: string, values: SqlValue[]): Statement;
  create_function(name: string, code: () => never): void;
  export(): Uint8Array;
}

export interface SqliteOptions {
  /** Starts sql.js. */
  load(): Promise<{ Database: new (bytes?: Uint8Array) => Engine }>;
  /** Each step runs once, in order. To change the tables, add a step. */
  schema: string[];
}

function rowsOf(engine: Engine, sql: string, values: SqlValue[] = []): SqlRow[] {
  const statement = engine.prepare(sql, values);
  try {
    const rows = [];
    while (statement.step()) rows.push(statement.getAsObject());
    return rows;
  } finally {
    statement.free();
  }
}

function banUnagreed(engine: Engine): void {
  for (const [name, length] of Object.entries(UNAGREED)) {
    const refuse = (): never => {
      // sql.js passes on only what is thrown as text.
      throw `${name} differs between nodes. Pass in \`timestamp\` or \`ledgerHash\`.`;
    };
    engine.create_function(name, Object.defineProperty(refuse, 'length', { value: length }));
  }
}

/** True if a step ran. */
function migrate(engine: Engine, schema: string[]): boolean {
  let done: number;
  try {
    done = Number(rowsOf(engine, 'PRAGMA user_version')[0]?.user_version);
  } catch {
    throw unreadable(`${FILE} is not a database.`);
  }
  if (done > schema.length) throw unreadable(`${FILE} has had steps that this code lacks.`);
  for (const step of schema.slice(done)) engine.exec(step);
  if (done < schema.length) engine.exec(`PRAGMA user_version = ${schema.length}`);
  return done < schema.length;
}

let draws = 0;
/** sql.js names its file in memory by one, and a process may open the database more than once. */
const nextDraw = (): number => (draws += 1) / 2 ** 24;

/**
 * SQLite asks its host for the time and for a seed: for 'now', and for a row id once the highest is
 * taken. Until the returned function is called, every node gives it the same.
 */
function pinHost(timestamp: number | undefined): () => void {
  if (timestamp === undefined) return () => undefined;
  const { now } = Date;
  const { random } = Math;
  const { getRandomValues } = crypto;
  Date.now = () => timestamp;
  Math.random = nextDraw;
  Object.assign(crypto, { getRandomValues: (bytes: Uint8Array) => bytes.fill(0) });
  return () => {
    Date.now = now;
    Math.random = random;
    crypto.getRandomValues = getRandomValues;
  };
}

function attach(engine: Engine, schema: string[]): Database<Sql> {
  banUnagreed(engine);
  let isUnsaved = migrate(engine, schema);
  let isWriting = false;
  engine.exec(`PRAGMA foreign_keys = ON; PRAGMA max_page_count = ${MAX_BYTES / PAGE_BYTES}`);

  const query = (sql: string, values: SqlValue[] | undefined, mayWrite: boolean): SqlRow[] => {
    if (OWN_TRANSACTION.test(sql)) throw new Error('Each input is a transaction already.');
    engine.exec(`PRAGMA query_only = ${mayWrite ? 'OFF' : 'ON'}`);
    if (mayWrite && !isWriting) engine.exec('BEGIN');
    isWriting ||= mayWrite;
    try {
      return rowsOf(engine, sql, values);
    } catch (error) {
      if (!String(error).includes('disk is full')) throw error;
      throw new Refusal('state-full', `The database is at its limit of ${MAX_BYTES} bytes.`);
    }
  };
  const handle = {
    all: (sql: string, values?: SqlValue[]) => query(sql, values, false),
    get: (sql: string, values?: SqlValue[]) => query(sql, values, false)[0],
    run(sql: string, values?: SqlValue[]) {
      query(sql, values, true);
      return rowsOf(engine, 'SELECT changes() changes, last_insert_rowid() lastInsertRowid')[0];
    },
  };
  return {
    handle: handle as unknown as Sql,
    isChanged: () => isWriting,
    commit() {
      if (isWriting) engine.exec('PRAGMA query_only = OFF; COMMIT');
      isUnsaved ||= isWriting;
      isWriting = false;
    },
    rollBack() {
      // SQLite ends the transaction by itself on some errors. The savepoint makes sure of one.
      if (isWriting) engine.exec('PRAGMA query_only = OFF; SAVEPOINT undo; ROLLBACK');
      isWriting = false;
    },
    changes: () => (isUnsaved ? [[FILE, Buffer.from(engine.export())]] : []),
  };
}

export function sqlite({
  load,
  schema,
}: SqliteOptions): (source: DatabaseSource) => Promise<Database<Sql>> {
  return async ({ read, timestamp }) => {
    const bytes = read(FILE);
    if (bytes?.length === 0) throw unreadable(`${FILE} is empty.`);
    const pinned =
      <Args extends unknown[], Value>(work: (...args: Args) => Value) =>
      (...args: Args): Value => {
        const unpin = pinHost(timestamp);
        try {
          return work(...args);
        } finally {
          unpin();
        }
      };
    const unpin = pinHost(timestamp);
    try {
      const library = await load();
      // A copy, since sql.js would write into the buffer that it is given.
      const database = attach(new library.Database(bytes && new Uint8Array(bytes)), schema);
      const { all, get, run } = database.handle;
      return {
        handle: { all: pinned(all), get: pinned(get), run: pinned(run) } as Sql,
        isChanged: database.isChanged,
        commit: pinned(database.commit),
        rollBack: pinned(database.rollBack),
        changes: pinned(database.changes),
      };
    } finally {
      unpin();
    }
  };
}
