// Rules that `simulate`, `fuzz` and `dev` check after every ledger. This file is never deployed.
import { openState } from './src/runtime/inspect.js';

export { noCommandFails } from './src/runtime/invariants.js';

const resultsIn = (store) =>
  store
    .collection('results')
    .list()
    .map(([, result]) => result);

export function aPendingResultHasItsOpenRequest({ read }) {
  const { store } = openState(read);
  const pending = resultsIn(store).filter(({ status }) => status === 'pending');
  return pending.length === store.collection('~requests').size;
}

export function theStoredValueIsTheLastAgreed({ read }) {
  const { state, store } = openState(read);
  const agreed = resultsIn(store).filter((result) => result.agreed);
  const last = new Map(agreed.map(({ key, value }) => [key, value]));
  return [...last].every(([key, value]) => state.data[key].value === value);
}
