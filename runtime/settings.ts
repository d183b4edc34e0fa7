// The settings that every contract has. The kernel's preflight reads them by the same rules.
import { integer, list, matching, optional, publicKey, type Reader } from './fields.js';
import { readPolicy, type Policy } from './release/policy.js';

export const SETTINGS: {
  admin: Reader<string | undefined>;
  userPorts: Reader<string[]>;
  voteTimeoutMs: Reader<number>;
  liveUpgrade: Reader<Policy | false | undefined>;
} = {
  admin: optional(publicKey),
  userPorts: optional(list(matching(/^wss:\/\/[\w.:[\]-]+\/?$/, 'like wss://host:port'), 64), []),
  voteTimeoutMs: optional(integer(1, 60_000), 2000),
  liveUpgrade: optional(readPolicy),
};

/** Undefined if the file is not JSON. */
export function parseSettings(bytes: Buffer | null | undefined): unknown {
  if (!bytes) return {};
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  try {
    // trim() also drops a byte order mark.
    return JSON.parse(bytes.toString(isUtf16 ? 'utf16le' : 'utf8').trim());
  } catch {
    return undefined;
  }
}
