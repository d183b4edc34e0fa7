import { createHmac } from 'node:crypto';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { encodeAccountID } from 'ripple-address-codec';
import * as codec from 'ripple-binary-codec';
import { deriveAddress, deriveKeypair, generateSeed, sign } from 'ripple-keypairs';
import { bytesToSign, encode } from './encode.js';
import { signingKey, signShare } from './signing.js';

const bytes = (minLength, maxLength = minLength) => fc.uint8Array({ minLength, maxLength });
const hex = (...lengths) =>
  bytes(...lengths).map((each) => Buffer.from(each).toString('hex').toUpperCase());
const address = bytes(20).map(encodeAccountID);
const uint32 = fc.integer({ min: 0, max: 2 ** 32 - 1 });
const drops = fc.bigInt({ min: 0n, max: 10n ** 17n }).map(String);
const transaction = fc.record(
  {
    TransactionType: fc.constantFrom('Payment', 'AccountSet'),
    ...{ NetworkID: uint32, Sequence: uint32, LastLedgerSequence: uint32 },
    ...{ DestinationTag: uint32, SetFlag: uint32, AccountTxnID: hex(32), InvoiceID: hex(32) },
    ...{ Account: address, Destination: address, Amount: drops, Fee: drops },
    SigningPubKey: fc.constant(''),
  },
  { requiredKeys: ['TransactionType', 'Account', 'SigningPubKey'] },
);
const share = fc.record({ Account: address, SigningPubKey: hex(33), TxnSignature: hex(64, 72) });

test('a transaction has the bytes that the general codec gives it', () => {
  const isSame = (tx, shares) => {
    const Signers = shares.map((Signer) => ({ Signer: { ...Signer } }));
    expect(encode(tx, shares)).toBe(codec.encode(shares.length > 0 ? { ...tx, Signers } : tx));
    const signed = bytesToSign(tx, tx.Account).toString('hex').toUpperCase();
    expect(signed).toBe(codec.encodeForMultisigning(tx, tx.Account));
  };
  fc.assert(fc.property(transaction, fc.array(share, { maxLength: 3 }), isSame), { seed: 1 });
});

test("a node's key and signature are those of a wallet with the same seed", () => {
  const isSame = (nodeKey, tx) => {
    const secret = createHmac('sha256', nodeKey).update(`xahau-signer/1/21338/${tx.Account}`);
    const seed = generateSeed({ entropy: secret.digest().subarray(0, 16), algorithm: 'ed25519' });
    const { publicKey, privateKey } = deriveKeypair(seed);
    const Account = deriveAddress(publicKey);
    const TxnSignature = sign(codec.encodeForMultisigning(tx, Account), privateKey);
    const key = signingKey(nodeKey, { account: tx.Account, networkId: 21338 });
    expect(signShare(tx, key)).toEqual({ Account, SigningPubKey: publicKey, TxnSignature });
  };
  fc.assert(fc.property(hex(65), transaction, isSame), { seed: 1, numRuns: 10 });
});
