// Rules that `simulate`, `fuzz` and `dev` check after every ledger. This file is never deployed.
export { noCommandFails } from './src/runtime/invariants.js';

const outputsOf = (history) => history.flatMap((ledger) => ledger.outputs);

export function onlyItsOwnerEditsANote({ history }) {
  const outputs = outputsOf(history);
  const added = outputs.filter(({ data }) => data.noteId);
  const owners = new Map(added.map(({ user, data }) => [data.noteId, user]));
  return outputs.every(
    ({ user, data }) => !data.edited || (owners.get(data.edited) ?? user) === user,
  );
}
