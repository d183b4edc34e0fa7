import { createPrivateKey, createPublicKey, sign, verify, type KeyObject } from 'node:crypto';
import { blake3 } from '@noble/hashes/blake3.js';
import type { KeyPair } from '../scenario/keys.js';

const MAX_KEPT_KEYS = 1000;
// Importing a key costs more than using it.
const imported = new Map<string, KeyObject>();

function keyFor(hex: string, create: () => KeyObject): KeyObject {
  if (imported.size > MAX_KEPT_KEYS) imported.clear();
  const key = imported.get(hex) ?? create();
  imported.set(hex, key);
  return key;
}

const base64url = (hex: string): string => Buffer.from(hex, 'hex').toString('base64url');
const jwkOf = (publicKey: string): Record<string, string> => ({
  kty: 'OKP',
  crv: 'Ed25519',
  x: base64url(publicKey.slice(2)),
});

export const hashOf = (...parts: Uint8Array[]): Buffer =>
  Buffer.from(blake3(Uint8Array.from(Buffer.concat(parts))));

export function isSignedBy(publicKey: string, message: Buffer, signature: Buffer): boolean {
  if (!/^ed[0-9a-f]{64}$/.test(publicKey)) return false;
  const key = keyFor(publicKey, () => createPublicKey({ format: 'jwk', key: jwkOf(publicKey) }));
  return verify(null, message, key, signature);
}

export function signAs({ publicKey, privateKey }: KeyPair, message: Buffer): Buffer {
  const jwk = { ...jwkOf(publicKey), d: base64url(privateKey.slice(2, 66)) };
  const key = keyFor(privateKey, () => createPrivateKey({ format: 'jwk', key: jwk }));
  return sign(null, message, key);
}
