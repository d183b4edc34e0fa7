import type { Json } from './contract.js';
import { Disk } from './storage/disk.js';
import { loadCount, STATE_FILE } from './storage/document.js';
import { parseFile, type ReadText } from './storage/pages.js';
import { Store } from './storage/store.js';

/** The saved state, for invariants and tests. `read` gives the text of a file of the state. */
export function openState(read: ReadText): { state: Json; store: Store; ledger: number } {
  const state = JSON.parse(read(STATE_FILE) ?? '{}');
  return { state, store: new Store(read), ledger: loadCount(read).ledger };
}

/** All that the state in the working folder holds, but for the runtime's own collections. */
export function exportState(): Json {
  const disk = new Disk();
  const read: ReadText = (file) => disk.read(file)?.toString();
  const { store, ledger } = openState(read);
  const names = store.pages.index().roots.map(({ name }) => name);
  const collections = names
    .filter((name) => !name.startsWith('~'))
    .sort()
    .map((name) => [name, Object.fromEntries(store.collection(name).list())]);
  const state = parseFile(STATE_FILE, read(STATE_FILE));
  return { ledger, state, store: Object.fromEntries(collections) };
}
