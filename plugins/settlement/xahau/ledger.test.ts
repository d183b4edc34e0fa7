// The fault tests mean little unless this ledger refuses what the real one does.
import { expect, test } from '@jest/globals';
import { decodeAccountID } from 'ripple-address-codec';
import { encode, encodeForMultisigning } from 'ripple-binary-codec';
import { sign } from 'ripple-keypairs';
import { BOB, CLUSTER, wallet } from '../test-support/accounts.js';
import { XahauLedger } from '../test-support/xahau-ledger.js';

const byAccountId = (a, b) =>
  Buffer.compare(decodeAccountID(a.address), decodeAccountID(b.address));
const [first, second, third] = ['1', '2', '3'].map((name) => wallet(name)).sort(byAccountId);

function fundedLedger() {
  const ledger = new XahauLedger();
  ledger.fund(CLUSTER, 100_000_000);
  const SignerEntries = [first, second].map(({ address }) => ({
    SignerEntry: { Account: address, SignerWeight: 1 },
  }));
  ledger.setSignerList({ Account: CLUSTER, NetworkID: 21338, SignerQuorum: 2, SignerEntries });
  ledger.close();
  return ledger;
}

function blob({ fields = {}, signers = [first, second], edit = {} } = {}) {
  const tx = {
    TransactionType: 'Payment',
    NetworkID: 21338,
    Account: CLUSTER,
    Destination: BOB,
    Amount: '2000000',
    Fee: '30',
    Sequence: 78,
    LastLedgerSequence: 5002,
    SigningPubKey: '',
    ...fields,
  };
  const Signers = signers.map(({ address, publicKey, privateKey }) => {
    const TxnSignature = sign(encodeForMultisigning(tx, address), privateKey);
    return { Signer: { Account: address, SigningPubKey: publicKey, TxnSignature } };
  });
  return encode({ ...tx, ...edit, Signers });
}

test('applies one of two payments that share a Sequence', () => {
  const ledger = fundedLedger();
  ledger.submit(blob());
  ledger.submit(blob({ fields: { Fee: '31' } }));
  expect(ledger.balanceOf(BOB)).toBe(0n);
  ledger.close();
  expect([ledger.balanceOf(BOB), ledger.balanceOf(CLUSTER)]).toEqual([2_000_000n, 97_999_960n]);
});

test.each([
  ['Unsorted Signers', { signers: [second, first] }],
  ['Duplicate Signers', { signers: [first, first] }],
  ['Invalid signature', { edit: { Amount: '3000000' } }],
  ['tefBAD_QUORUM', { signers: [first] }],
  ['tefBAD_SIGNATURE', { signers: [first, third] }],
  ['tefBAD_SIGNATURE', { signers: [first, { ...third, address: second.address }] }],
  ['tefPAST_SEQ', { fields: { Sequence: 77 } }],
  ['terPRE_SEQ', { fields: { Sequence: 79 } }],
  ['tefMAX_LEDGER', { fields: { LastLedgerSequence: 5001 } }],
  ['telWRONG_NETWORK', { fields: { NetworkID: 21337 } }],
  ['telREQUIRES_NETWORK_ID', { fields: { NetworkID: undefined } }],
  ['telINSUF_FEE_P', { fields: { Fee: '29' } }],
])('refuses with %s', (code, how) => {
  const ledger = fundedLedger();
  ledger.submit(blob(how));
  ledger.close();
  expect(ledger.submissions[0].result).toContain(code);
  expect(ledger.payouts()).toEqual([]);
});
