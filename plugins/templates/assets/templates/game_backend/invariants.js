// Rules that `simulate`, `fuzz` and `dev` check after every ledger. This file is never deployed.
import assert from 'node:assert/strict';
import { openState } from './src/runtime/inspect.js';

export { noCommandFails } from './src/runtime/invariants.js';

export function theRankingHoldsEveryPlayerInOrder({ read }) {
  const { store } = openState(read);
  const players = store.collection('players').list();
  const expected = players
    .map(([key, { score }]) => [key, score])
    .sort(([keyA, scoreA], [keyB, scoreB]) => scoreB - scoreA || (keyA < keyB ? -1 : 1));
  const ranking = store.collection('ranking').list();
  assert.deepEqual(
    ranking.map(([, entry]) => entry),
    expected,
  );
}
