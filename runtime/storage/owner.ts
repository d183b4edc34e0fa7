import type { Store } from './store.js';

const stores = new WeakMap<object, Store>();

export function pair(state: object, store: Store): void {
  stores.set(state, store);
}

/** The store that is saved together with this state, for helpers that are given only `state`. */
export function storeOf(state: object): Store {
  const store = stores.get(state);
  if (!store) throw new TypeError('Expected the `state` of a command or a step, and not a copy.');
  return store;
}
