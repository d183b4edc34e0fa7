import { createHash, createPrivateKey, createPublicKey } from 'node:crypto';

const PKCS8_ED25519_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');
const PUBLIC_KEY = /^ed[0-9a-f]{64}$/i;

export interface KeyPair {
  publicKey: string;
  privateKey: string;
}

export const sha256 = (data: string | Uint8Array): Buffer =>
  createHash('sha256').update(data).digest();

/** A real Ed25519 pair in HotPocket's encoding. Anyone can derive it, so it guards nothing. */
export function deriveKeys(label: string): KeyPair {
  const seed = sha256(`evernode-mcp-kernel/${label}`);
  const key = Buffer.concat([PKCS8_ED25519_PREFIX, seed]);
  const publicHex = createPublicKey(createPrivateKey({ key, format: 'der', type: 'pkcs8' }))
    .export({ format: 'der', type: 'spki' })
    .subarray(-32)
    .toString('hex');
  return { publicKey: `ed${publicHex}`, privateKey: `ed${seed.toString('hex')}${publicHex}` };
}

/** The public key that a named user has in every simulation. A key stands for itself. */
export function userKey(name: string): string {
  return PUBLIC_KEY.test(name) ? name.toLowerCase() : deriveKeys(`user/${name}`).publicKey;
}
