// state.json and ledger.json. A file that cannot be read stops the contract: starting again from
// nothing would erase what users own.
import type { Contract, Json } from '../contract.js';
import { Halt, unreadable } from '../errors.js';
import { isObject } from '../fields.js';
import { INDEX_FILE, parseFile, type ReadText } from './pages.js';

export const STATE_FILE = 'state.json';
/** Read requests are not told the ledger number, so the last is kept. */
export const LEDGER_FILE = 'ledger.json';

export type Document = Json & { version: number };

const kindOf = (value: unknown): string => (Array.isArray(value) ? 'array' : typeof value);

/** What `exportState` gives. A deployment that has no state yet begins with it. */
export const IMPORT_FILE = 'import.json';

export interface Exported {
  ledger: number;
  state: Document;
  store: Record<string, Json>;
}

/** `ledger` is as the contract counts: `offset` ahead of the cluster. */
export interface Count {
  ledger: number;
  offset: number;
}

const isEmpty = (read: ReadText): boolean =>
  [STATE_FILE, LEDGER_FILE, INDEX_FILE].every((file) => read(file) === undefined);

export function loadImport(read: ReadText): Exported | undefined {
  const text = isEmpty(read) ? read(IMPORT_FILE) : undefined;
  if (text === undefined) return undefined;
  const { ledger, state, store } = parseFile(IMPORT_FILE, text.trim());
  const hasState = isObject(state) && Number.isInteger(state.version);
  const hasStore = isObject(store) && Object.values(store).every(isObject);
  if (hasState && hasStore && Number.isSafeInteger(ledger) && Number(ledger) >= 0) {
    return { ledger, state, store } as Exported;
  }
  throw unreadable(
    `${IMPORT_FILE} is not an export: it needs a "ledger", a "state" and a "store".`,
  );
}

export function loadCount(read: ReadText): Count {
  const text = read(LEDGER_FILE);
  if (text === undefined) return { ledger: loadImport(read)?.ledger ?? 0, offset: 0 };
  const { ledger, offset = 0, hasStore } = parseFile(LEDGER_FILE, text);
  if (![ledger, offset].every(Number.isInteger))
    throw unreadable(`${LEDGER_FILE} has no ledger number.`);
  if (hasStore && read(INDEX_FILE) === undefined) throw unreadable(`${INDEX_FILE} is missing.`);
  return { ledger, offset } as Count;
}

/**
 * A new cluster counts from 1, and state that it takes over holds deadlines in the old one's
 * numbers. So the contract's count never goes back.
 */
export function countOn(last: Count, lclSeqNo: number): Count {
  const isBehind = lclSeqNo + last.offset < last.ledger;
  const offset = isBehind ? last.ledger + 1 - lclSeqNo : last.offset;
  return { ledger: lclSeqNo + offset, offset };
}

export function loadDocument(contract: Contract, read: ReadText): Document {
  if (isEmpty(read)) {
    return { version: contract.version, ...contract.initialState() };
  }
  const state = parseFile(STATE_FILE, read(STATE_FILE));
  if (!Number.isInteger(state.version)) throw unreadable(`${STATE_FILE} has no version.`);
  return state as Document;
}

export function checkDocument(contract: Contract, state: Document): void {
  if (state.version !== contract.version) {
    throw new Halt(
      'state-unreadable',
      `${STATE_FILE} has version ${state.version}, and this code reads ${contract.version}. ` +
        'Deploy the code that wrote it, or add `migrations` to src/contract.js.',
    );
  }
  for (const [key, value] of Object.entries(contract.initialState())) {
    if (value !== null && (state[key] === null || kindOf(state[key]) !== kindOf(value))) {
      throw unreadable(`${STATE_FILE} has no valid "${key}".`);
    }
  }
}
