import type { Failure, ToolInfo } from '../protocol.js';

/** These may run code or write a project, but Evernode work needs no account. */
const OPEN_TO_GUESTS = [
  'generate_contract',
  'generate_settlement',
  'fix_contract',
  'simulate_cluster',
  'fuzz_contract',
];

/** What someone on this machine may use before signing in. */
export const isOpenToGuests = ({ name, annotations }: ToolInfo): boolean =>
  annotations?.readOnlyHint === true || OPEN_TO_GUESTS.includes(name);

export const signInRequired = (what: string): Failure => ({
  code: 'SIGN_IN_REQUIRED',
  message: `${what} needs a signed-in wallet.`,
  hint: 'Connect a wallet and sign in.',
});
