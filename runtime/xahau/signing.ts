// A node's key, its signature, and the signed transaction.
import { createHmac } from 'node:crypto';
import fs from 'node:fs';
import { parseObject } from '../request.js';
import type { Settings } from './settings.js';
import type { Payment, Share, SignerList } from './types.js';

export interface SigningKey {
  address: string;
  publicKey: string;
  privateKey: string;
}

// These take longer to load than the rest of a round takes to run, and most rounds sign nothing.
/* eslint-disable @typescript-eslint/no-require-imports */
const codec = (): typeof import('ripple-binary-codec') => require('ripple-binary-codec');
const keypairs = (): typeof import('ripple-keypairs') => require('ripple-keypairs');
/* eslint-enable @typescript-eslint/no-require-imports */

/** The seed that `evdevkit cluster-create --signer-count` or `hpdevkit deploy -m` left, if any. */
function readSeedFile(account: string): string | undefined {
  const path = `../${account}.key`;
  if (!fs.existsSync(path)) return undefined;
  const secret = parseObject(fs.readFileSync(path, 'utf8').trim())?.secret;
  if (typeof secret !== 'string') throw new Error(`${path} must be JSON with a "secret".`);
  return secret;
}

/**
 * This node's signing key, which is in no replicated file. Unless a key file is there, it is
 * derived from the node's own HotPocket key. That key is never used as it is, because HotPocket
 * signs challenges from strangers with it.
 */
export function signingKey(nodeKey: string, { account, networkId }: Settings): SigningKey {
  const { deriveAddress, deriveKeypair, generateSeed } = keypairs();
  const entropy = createHmac('sha256', nodeKey)
    .update(`xahau-signer/1/${networkId}/${account}`)
    .digest()
    .subarray(0, 16);
  const seed = readSeedFile(account) ?? generateSeed({ entropy, algorithm: 'ed25519' });
  try {
    const { publicKey, privateKey } = deriveKeypair(seed);
    return { address: deriveAddress(publicKey), publicKey, privateKey };
  } catch {
    throw new Error(`The secret in ../${account}.key is not a seed.`);
  }
}

export function encodePayment(payment: Payment): string {
  return codec().encode(payment);
}

export function signShare(payment: Payment, { address, publicKey, privateKey }: SigningKey): Share {
  const TxnSignature = keypairs().sign(codec().encodeForMultisigning(payment, address), privateKey);
  return { Account: address, SigningPubKey: publicKey, TxnSignature };
}

function isGenuine({ Account, SigningPubKey, TxnSignature }: Share, payment: Payment): boolean {
  const { deriveAddress, verify } = keypairs();
  try {
    const message = codec().encodeForMultisigning(payment, Account);
    return deriveAddress(SigningPubKey) === Account && verify(message, TxnSignature, SigningPubKey);
  } catch {
    return false;
  }
}

/** The signed blob, from the first genuine shares that reach the list's quorum, if they do. */
export function assemble(payment: Payment, shares: Share[], list: SignerList): string | undefined {
  const unusedWeights = new Map(
    list.SignerEntries.map(({ SignerEntry }) => [SignerEntry.Account, SignerEntry.SignerWeight]),
  );
  const idOf = ({ Account }: Share): Uint8Array =>
    codec().coreTypes.AccountID?.from(Account).toBytes() as Uint8Array;
  const signers: Share[] = [];
  let weight = 0;
  for (const share of shares) {
    if (!unusedWeights.has(share.Account) || !isGenuine(share, payment)) continue;
    signers.push(share);
    weight += unusedWeights.get(share.Account) ?? 0;
    unusedWeights.delete(share.Account);
    if (weight < list.SignerQuorum) continue;
    // The ledger wants the order of account IDs, which is not that of addresses.
    signers.sort((a, b) => Buffer.compare(idOf(a), idOf(b)));
    return codec().encode({ ...payment, Signers: signers.map((Signer) => ({ Signer })) });
  }
  return undefined;
}
