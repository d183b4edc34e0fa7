// Rules that `simulate`, `fuzz` and `dev` check after every ledger. This file is never deployed.
import assert from 'node:assert/strict';
import { openState } from './src/runtime/inspect.js';

export { noCommandFails } from './src/runtime/invariants.js';

export function eachKeyVotesOnce({ read }) {
  const { store } = openState(read);
  for (const [, { id, yes, no, minVotes }] of store.collection('proposals').list()) {
    const ballots = store.collection('ballots').list({ prefix: `${id}/` }).length;
    // One that closed before turnout was counted has kept no ballots.
    assert(yes + no === ballots || !minVotes, `Proposal ${id} has votes without ballots.`);
  }
}

export function nothingPassesEarlyOrOnTooFewVotes({ read, history }) {
  const { ledger, outputs } = history.at(-1);
  for (const [, { id, status, openUntil = 0 }] of openState(read)
    .store.collection('proposals')
    .list()) {
    assert(status !== 'closed' || ledger >= openUntil, `Proposal ${id} closed early.`);
  }
  for (const { data } of outputs.filter((output) => output.data?.passed)) {
    const { id, yes, no, minVotes = 0 } = data;
    assert(yes > no && yes + no >= minVotes, `Proposal ${id} passed ${yes} to ${no}.`);
  }
}
