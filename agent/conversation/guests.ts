import type { Failure, ToolInfo } from '../protocol.js';

/** Runs code, so it is not read-only, but it is an Evernode tool and needs no account. */
const OPEN_TO_GUESTS = ['simulate_cluster'];

/** What someone on this machine may use before signing in. */
export const isOpenToGuests = ({ name, annotations }: ToolInfo): boolean =>
  annotations?.readOnlyHint === true || OPEN_TO_GUESTS.includes(name);

export const signInRequired = (what: string): Failure => ({
  code: 'SIGN_IN_REQUIRED',
  message: `${what} needs a signed-in wallet.`,
  hint: 'Connect a wallet and sign in.',
});
