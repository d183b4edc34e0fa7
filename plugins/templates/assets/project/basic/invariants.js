// Rules that `simulate`, `fuzz` and `dev` check after every ledger. Add your own: each named export
// is one, and is broken when it throws or returns false. This file is never deployed.
export { noCommandFails } from './src/runtime/invariants.js';
