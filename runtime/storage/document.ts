// state.json and ledger.json. A file that cannot be read stops the contract: starting again from
// nothing would erase what users own.
import type { Contract, Json } from '../contract.js';
import { Halt, unreadable } from '../errors.js';
import { INDEX_FILE, parseFile, type ReadText } from './pages.js';

export const STATE_FILE = 'state.json';
/** Read requests are not told the ledger number, so the last is kept. */
export const LEDGER_FILE = 'ledger.json';

export type Document = Json & { version: number };

const kindOf = (value: unknown): string => (Array.isArray(value) ? 'array' : typeof value);

export function loadLedger(read: ReadText): number {
  const text = read(LEDGER_FILE);
  if (text === undefined) return 0;
  const { ledger, hasStore } = parseFile(LEDGER_FILE, text);
  if (!Number.isInteger(ledger)) throw unreadable(`${LEDGER_FILE} has no ledger number.`);
  if (hasStore && read(INDEX_FILE) === undefined) throw unreadable(`${INDEX_FILE} is missing.`);
  return ledger as number;
}

export function loadDocument(contract: Contract, read: ReadText): Document {
  if ([STATE_FILE, LEDGER_FILE, INDEX_FILE].every((file) => read(file) === undefined)) {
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
