// A few numbered records, inside `state`. Ids are never reused, and growth is bounded: open rows
// are capped, and only the latest closed rows are kept. For more, use a collection of the store.
import { ensure } from './errors.js';
import type { Untyped } from './fields.js';

const MAX_OPEN_ROWS = 5000;
const MAX_OPEN_ROWS_PER_OWNER = 100;
const MAX_CLOSED_ROWS = 500;

export type Row<Fields> = Fields & { id: number; owner: string; status: string };

export interface Table<Fields> {
  noun: string;
  nextId: number;
  open: Row<Fields>[];
  closed: Row<Fields>[];
}

export function createTable<Fields = Untyped>(noun: string): Table<Fields> {
  return { noun, nextId: 1, open: [], closed: [] };
}

export function addRow<Fields>(table: Table<Fields>, owner: string, fields: Fields): Row<Fields> {
  ensure(table.open.length < MAX_OPEN_ROWS, 'limit', `There is no room for another ${table.noun}.`);
  ensure(
    table.open.filter((row) => row.owner === owner).length < MAX_OPEN_ROWS_PER_OWNER,
    'limit',
    `You have ${MAX_OPEN_ROWS_PER_OWNER} open already. Finish one ${table.noun} first.`,
  );
  const row = { id: table.nextId, owner, status: 'open', ...fields };
  table.nextId += 1;
  table.open.push(row);
  return row;
}

export function getRow<Fields>(table: Table<Fields>, id: number): Row<Fields> {
  const hasId = (row: Row<Fields>): boolean => row.id === id;
  const row = table.open.find(hasId) ?? table.closed.find(hasId);
  ensure(id < table.nextId, 'not-found', `There is no ${table.noun} ${id}.`);
  ensure(row, 'closed', `The ${table.noun} ${id} is closed, and too old to be on record.`);
  return row;
}

export function getOpenRow<Fields>(table: Table<Fields>, id: number): Row<Fields> {
  const row = getRow(table, id);
  ensure(row.status === 'open', 'closed', `The ${table.noun} ${id} is already ${row.status}.`);
  return row;
}

export function closeRow<Fields>(table: Table<Fields>, row: Row<Fields>, status: string): void {
  row.status = status;
  table.open = table.open.filter(({ id }) => id !== row.id);
  table.closed = [...table.closed, row].slice(-MAX_CLOSED_ROWS);
}
