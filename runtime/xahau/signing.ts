// A node's key, its signature, and the signed transaction.
import { createHash, createHmac } from 'node:crypto';
import fs from 'node:fs';
import type { NodeKeys } from '../contract.js';
import { accountIdOf, encodeClassic } from '../money/address.js';
import { isSignedBy, keysOfSeed, signText } from '../port/keys.js';
import { parseObject } from '../request.js';
import { bytesToSign, encode } from './encode.js';
import type { Settings } from './settings.js';
import type { Share, SignerList, Transaction } from './types.js';

export interface SigningKey extends NodeKeys {
  address: string;
}

// Only for secp256k1 and key files. It takes longer to load than the rest of a round takes to run.
// eslint-disable-next-line @typescript-eslint/no-require-imports
const keypairs = (): typeof import('ripple-keypairs') => require('ripple-keypairs');

const isEd25519 = (key: string): boolean => /^ED[0-9A-F]{64}$/.test(key);

function addressOf(publicKey: string): string {
  const digest = createHash('sha256').update(publicKey, 'hex').digest();
  return encodeClassic(createHash('ripemd160').update(digest).digest());
}

/** The seed that `evdevkit cluster-create --signer-count` or `hpdevkit deploy -m` left, if any. */
function readSeedFile(account: string): string | undefined {
  const path = `../${account}.key`;
  if (!fs.existsSync(path)) return undefined;
  const secret = parseObject(fs.readFileSync(path, 'utf8').trim())?.secret;
  if (typeof secret !== 'string') throw new Error(`${path} must be JSON with a "secret".`);
  return secret;
}

function keysInFile(seed: string, account: string): NodeKeys {
  try {
    return keypairs().deriveKeypair(seed);
  } catch {
    throw new Error(`The secret in ../${account}.key is not a seed.`);
  }
}

/** As a wallet derives an Ed25519 pair from the 16 bytes of a family seed. */
function derivedKeys(nodeKey: string, purpose: string): NodeKeys {
  const entropy = createHmac('sha256', nodeKey).update(`xahau-signer/1/${purpose}`).digest();
  const seed = createHash('sha512').update(entropy.subarray(0, 16)).digest('hex').slice(0, 64);
  const { publicKey, privateKey } = keysOfSeed(seed);
  return { publicKey: publicKey.toUpperCase(), privateKey };
}

/**
 * This node's signing key, which is in no replicated file. Unless a key file is there, it is
 * derived from the node's own HotPocket key. That key is never used as it is, because HotPocket
 * signs challenges from strangers with it.
 */
export function signingKey(nodeKey: string, { account, networkId }: Settings): SigningKey {
  const seed = readSeedFile(account);
  const keys = seed ? keysInFile(seed, account) : derivedKeys(nodeKey, `${networkId}/${account}`);
  return { ...keys, address: addressOf(keys.publicKey) };
}

export function signShare(transaction: Transaction, key: SigningKey): Share {
  const bytes = bytesToSign(transaction, key.address);
  const TxnSignature = isEd25519(key.publicKey)
    ? signText(key, bytes).toUpperCase()
    : keypairs().sign(bytes.toString('hex'), key.privateKey);
  return { Account: key.address, SigningPubKey: key.publicKey, TxnSignature };
}

function isGenuine(share: Share, transaction: Transaction): boolean {
  const { Account, SigningPubKey, TxnSignature } = share;
  // Buffer.from drops what follows the last whole byte, and the blob would not.
  const isHex = [SigningPubKey, TxnSignature].every((text) => /^(?:[0-9A-F]{2})+$/.test(text));
  if (!isHex || addressOf(SigningPubKey) !== Account) return false;
  const bytes = bytesToSign(transaction, Account);
  try {
    return isEd25519(SigningPubKey)
      ? isSignedBy(SigningPubKey, bytes, TxnSignature)
      : keypairs().verify(bytes.toString('hex'), TxnSignature, SigningPubKey);
  } catch {
    return false;
  }
}

/** The signed blob, from the first genuine shares that reach the list's quorum, if they do. */
export function assemble(
  transaction: Transaction,
  shares: Share[],
  list: SignerList,
): string | undefined {
  const unusedWeights = new Map(
    list.SignerEntries.map(({ SignerEntry }) => [SignerEntry.Account, SignerEntry.SignerWeight]),
  );
  const signers: Share[] = [];
  let weight = 0;
  for (const share of shares) {
    if (!unusedWeights.has(share.Account) || !isGenuine(share, transaction)) continue;
    signers.push(share);
    weight += unusedWeights.get(share.Account) ?? 0;
    unusedWeights.delete(share.Account);
    if (weight < list.SignerQuorum) continue;
    // The ledger wants the order of account IDs, which is not that of addresses.
    signers.sort((a, b) => Buffer.compare(accountIdOf(a.Account), accountIdOf(b.Account)));
    return encode(transaction, signers);
  }
  return undefined;
}
