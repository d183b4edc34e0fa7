// The ledger's binary form, for the few fields that settlement signs. The general codec takes longer
// to load than a round takes to run, and a test holds this one to it.
import { accountIdOf } from '../money/address.js';
import type { Share, Transaction } from './types.js';

type Value = string | number;

const TYPES: Record<Value, number> = { Payment: 0, AccountSet: 3 };
/** Marks an amount as native and positive. */
const POSITIVE = 1n << 62n;
const MULTISIGN_PREFIX = '534D5400';

const hex = (value: Value | bigint, bytes: number): string =>
  BigInt(value)
    .toString(16)
    .padStart(bytes * 2, '0');
const uint32 = (value: Value): string => hex(value, 4);
const amount = (value: Value): string => hex(BigInt(value) | POSITIVE, 8);
/** Up to 192 bytes, which is more than any key or signature. */
const blob = (value: Value): string => hex(String(value).length / 2, 1) + value;
const account = (value: Value): string => blob(accountIdOf(String(value)).toString('hex'));

/** In the ledger's order, each with the bytes that name it. */
const FIELDS: [name: string, header: string, write: (value: Value) => string][] = [
  ['TransactionType', '12', (type) => hex(TYPES[type] as number, 2)],
  ['NetworkID', '21', uint32],
  ['Sequence', '24', uint32],
  ['DestinationTag', '2E', uint32],
  ['LastLedgerSequence', '201B', uint32],
  ['SetFlag', '2021', uint32],
  ['AccountTxnID', '59', String],
  ['InvoiceID', '5011', String],
  ['Amount', '61', amount],
  ['Fee', '68', amount],
  ['SigningPubKey', '73', blob],
  ['TxnSignature', '74', blob],
  ['Account', '81', account],
  ['Destination', '83', account],
];

function fieldsOf(object: Transaction | Share): string {
  const values = new Map<string, Value | undefined>(Object.entries(object));
  const written = FIELDS.map(([name, header, write]) => {
    const value = values.get(name);
    return value === undefined ? '' : header + write(value);
  });
  return written.join('');
}

export function encode(transaction: Transaction, signers: Share[] = []): string {
  const items = signers.map((share) => `E010${fieldsOf(share)}E1`).join('');
  return (fieldsOf(transaction) + (items && `F3${items}F1`)).toUpperCase();
}

/** What the signer with this address signs. */
export function bytesToSign(transaction: Transaction, signer: string): Buffer {
  const fields = Buffer.from(MULTISIGN_PREFIX + fieldsOf(transaction), 'hex');
  return Buffer.concat([fields, accountIdOf(signer)]);
}
