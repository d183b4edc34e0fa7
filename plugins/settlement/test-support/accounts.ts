import { createHash } from 'node:crypto';
import { deriveAddress, deriveKeypair, generateSeed } from 'ripple-keypairs';

export const sha256 = (text) => createHash('sha256').update(text).digest();

/** A Xahau key pair that depends only on `name`. */
export function wallet(name, algorithm = 'ed25519') {
  const secret = generateSeed({ entropy: sha256(name).subarray(0, 16), algorithm });
  const keys = deriveKeypair(secret);
  return { ...keys, secret, address: deriveAddress(keys.publicKey) };
}

export const CLUSTER = wallet('cluster').address;
export const PAYER = wallet('payer').address;
export const BOB = wallet('bob').address;
export const CAROL = wallet('carol').address;
