// HotPocket's keys are Ed25519, in hex after "ed". A private one is the seed, then the public key.
import { createHmac, createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import type { KeyObject } from 'node:crypto';
import type { NodeKeys } from '../contract.js';

const base64url = (hex: string): string => Buffer.from(hex, 'hex').toString('base64url');

function privateKeyOf(seed: string): KeyObject {
  // The public half is derived from the seed. JWK is the one form that loads without a slow decoder.
  const key = { kty: 'OKP', crv: 'Ed25519', d: base64url(seed), x: '' };
  return createPrivateKey({ format: 'jwk', key });
}

export function signText({ privateKey }: NodeKeys, text: string | Buffer): string {
  return sign(null, Buffer.from(text), privateKeyOf(privateKey.slice(2, 66))).toString('hex');
}

export function isSignedBy(publicKey: string, text: string | Buffer, signature: string): boolean {
  const jwk = { kty: 'OKP', crv: 'Ed25519', x: base64url(publicKey.slice(2)) };
  const key = createPublicKey({ format: 'jwk', key: jwk });
  return verify(null, Buffer.from(text), key, Buffer.from(signature, 'hex'));
}

export function deriveKeys(secret: string, purpose: string): NodeKeys {
  return keysOfSeed(createHmac('sha256', secret).update(purpose).digest('hex'));
}

export function keysOfSeed(seed: string): NodeKeys {
  const { x = '' } = createPublicKey(privateKeyOf(seed)).export({ format: 'jwk' });
  const publicHalf = Buffer.from(x, 'base64url').toString('hex');
  return { publicKey: `ed${publicHalf}`, privateKey: `ed${seed}${publicHalf}` };
}
