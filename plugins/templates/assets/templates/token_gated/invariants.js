// Rules that `simulate`, `fuzz` and `dev` check after every ledger. This file is never deployed.
import { openState } from './src/runtime/inspect.js';

export { noCommandFails } from './src/runtime/invariants.js';

export function onlyOneKeyGrantsAccess({ history }) {
  const outputs = history.flatMap((ledger) => ledger.outputs);
  const grants = outputs.filter(({ data }) => data.ok && data.cmd === 'set-access');
  return grants.every(({ user }) => user === grants[0].user);
}

export function everyMemberIsAKeyWithAnEnd({ read }) {
  const members = openState(read).store.collection('members').list();
  return members.every(([key, until]) => /^ed[0-9a-f]{64}$/.test(key) && Number.isInteger(until));
}
