// Reads one server's history of the account. Each event must begin with the balance and Sequence
// that the last one left, and the end must be the account as it stands: so nothing that moved money
// can be left out, and a server need not have the ledgers in which nothing happened.
import { readEntry, type Entry } from './events.js';
import type { Rpc } from './server.js';
import type { Event, Holdings, Position, Question, Root } from './types.js';

/** A report holds 64 KiB. */
const MAX_EVENTS = 100;
/** A transaction can carry 256 KiB of hex, and a reply has a limit. */
const PAGE_SIZE = 20;

interface Page {
  ledger_index_min: number;
  transactions: Entry[];
  marker?: unknown;
}

/** The account in the server's last validated ledger. */
export interface Standing extends Root {
  account: string;
  height: number;
  holdings: Holdings;
}

const isBefore = (a: Position, b: Position): boolean =>
  (a.ledger - b.ledger || a.index - b.index) < 0;
const isSame = (a: Root, b: Root): boolean => a.balance === b.balance && a.sequence === b.sequence;

export function isUnchanged({ root }: Question, standing: Standing): boolean {
  return root !== null && isSame(root, standing);
}

async function* entriesFrom(rpc: Rpc, asked: Question, now: Standing): AsyncGenerator<Entry> {
  const { ledger } = asked.cursor;
  let marker: unknown;
  do {
    const page = await rpc<Page>('account_tx', {
      account: now.account,
      ledger_index_min: ledger || -1,
      ledger_index_max: now.height,
      forward: true,
      limit: PAGE_SIZE,
      marker,
    });
    // With no balance to begin from, only the range shows that nothing is missing.
    if (!asked.root && !(page.ledger_index_min <= ledger)) {
      throw new Error(`the server lacks ledger ${ledger}`);
    }
    yield* page.transactions;
    marker = page.marker;
  } while (marker !== undefined);
}

async function* eventsFrom(rpc: Rpc, asked: Question, now: Standing): AsyncGenerator<Event> {
  let { root, cursor } = asked;
  let passedOver = 0;
  const gap = (): Error =>
    new Error(`the server's history lacks a transaction from ledger ${cursor.ledger} on`);
  for await (const entry of entriesFrom(rpc, asked, now)) {
    const position = { ledger: entry.tx.ledger_index, index: entry.meta.TransactionIndex };
    if (entry.validated !== true) throw new Error('the server gave an unvalidated transaction');
    if (isBefore(position, cursor)) continue;
    const [event, before] = readEntry(entry, now.account) ?? [];
    if (!event || !before) {
      // Or enough of these could fill every reading.
      passedOver += 1;
      if (root && passedOver % PAGE_SIZE === 0) yield { kind: 'other', ...position, ...root };
      continue;
    }
    if (!root) yield { kind: 'opening', ...asked.cursor, ...before };
    else if (!isSame(root, before)) throw gap();
    yield event;
    root = { balance: event.balance, sequence: event.sequence };
    cursor = { ledger: position.ledger, index: position.index + 1 };
    passedOver = 0;
  }
  const { balance, sequence, holdings } = now;
  if (!root) yield { kind: 'opening', ...asked.cursor, balance, sequence, ...holdings };
  else if (!isSame(root, now)) throw gap();
}

export async function readHistory(rpc: Rpc, asked: Question, now: Standing): Promise<Event[]> {
  const events: Event[] = [];
  if (isUnchanged(asked, now)) return events;
  try {
    for await (const event of eventsFrom(rpc, asked, now)) {
      if (events.push(event) === MAX_EVENTS) break;
    }
  } catch (error) {
    // What was read before the deadline is sound, and a long history is read in parts.
    if (events.length === 0) throw error;
  }
  return events;
}
