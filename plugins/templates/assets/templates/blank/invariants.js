// Rules that `simulate`, `fuzz` and `dev` check after every ledger. Each named export is one, and
// is broken when it throws or returns false. This file is never deployed.
import { openState } from './src/runtime/inspect.js';

export { noCommandFails } from './src/runtime/invariants.js';

export function countIsAWholeNumber({ read }) {
  const { count = 0 } = openState(read).state;
  return Number.isSafeInteger(count) && count >= 0;
}
