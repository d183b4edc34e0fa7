import type { Json } from './contract.js';
import { loadLedger, STATE_FILE } from './storage/document.js';
import type { ReadText } from './storage/pages.js';
import { Store } from './storage/store.js';

/** The saved state, for invariants and tests. `read` gives the text of a file of the state. */
export function openState(read: ReadText): { state: Json; store: Store; ledger: number } {
  const state = JSON.parse(read(STATE_FILE) ?? '{}');
  return { state, store: new Store(read), ledger: loadLedger(read) };
}
