import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { ResourceServer } from '../oauth/resource-server.js';
import { Challenge, type Caller } from './caller.js';

/** A browser cannot set headers on a WebSocket, so it offers `bearer.<base64url token>`. */
export const TOKEN_PROTOCOL = 'bearer.';

// Digests have one length, so the time that the comparison takes says nothing of the token's.
const digest = (token: string | Buffer): Buffer => createHash('sha256').update(token).digest();

function offeredToken({ headers }: IncomingMessage): string | Buffer | undefined {
  const fromHeader = /^Bearer +(\S+) *$/i.exec(headers.authorization ?? '')?.[1];
  if (fromHeader !== undefined || headers.upgrade === undefined) return fromHeader;
  const protocol = headers['sec-websocket-protocol']
    ?.split(',')
    .map((each) => each.trim())
    .find((each) => each.startsWith(TOKEN_PROTOCOL));
  return protocol && Buffer.from(protocol.slice(TOKEN_PROTOCOL.length), 'base64url');
}

/** Throws a Challenge. Gives the caller if an access token names one. */
export type TokenGuard = (request: IncomingMessage) => Promise<Caller> | undefined;

/** With neither a token nor an issuer set, it lets everyone in. */
export function tokenGuard(token: string | undefined, oauth?: ResourceServer): TokenGuard {
  if (token === undefined && !oauth) return () => undefined;
  const expected = token === undefined ? undefined : digest(token);
  return (request) => {
    const offered = offeredToken(request);
    if (expected && offered && timingSafeEqual(digest(offered), expected)) return undefined;
    if (oauth) return oauth.verify(offered?.toString(), request);
    const message = offered === undefined ? 'A token is required.' : 'The token is wrong.';
    const hint =
      'Send "Authorization: Bearer <token>", or on a WebSocket the subprotocol "bearer.<base64url token>".';
    throw new Challenge(401, message, hint);
  };
}
