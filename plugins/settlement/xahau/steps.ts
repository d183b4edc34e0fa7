// What people do on the local Xahau: take from the faucet, deposit, and send from their wallets.
import { createHash } from 'node:crypto';
import { encodeAccountID } from 'ripple-address-codec';
import { KernelError } from '../../../core/index.js';
import type { Site } from '../../hotpocket/index.js';
import { RESERVE, toHex } from './apply.js';
import { malformation } from './checks.js';
import { close, send, type Fields } from './ledger.js';
import type { Deposit, Step } from './schema.js';
import type { Ledger, Transaction } from './types.js';

const PARTIAL_PAYMENT = 0x2_0000;
const TOKEN_ID = 'AB'.repeat(32);

/** An address that nobody has a key to. */
export const addressFor = (label: string): string =>
  encodeAccountID(createHash('sha256').update(`local xahau/${label}`).digest().subarray(0, 20));

export const FAUCET = addressFor('faucet');

const refused = (why: string, hint: string): Error =>
  new KernelError('INVALID_ARGUMENTS', `The local Xahau refuses a step: ${why}`, { hint });

/** An account starts with a payment, so that its history adds up from its first transaction. */
export const fromFaucet = (ledger: Ledger, account: string, drops: bigint): Ledger =>
  drops > 0n
    ? send(ledger, { Account: FAUCET, Destination: account, Amount: String(drops) })
    : ledger;

export function sendChecked(ledger: Ledger, fields: Fields, delivered?: string): Ledger {
  if (!ledger.accounts[fields.Account])
    throw refused(`there is no account ${fields.Account}.`, 'Name it under "fund" first.');
  const code = malformation({ TransactionType: 'Payment', Fee: '0', ...fields } as Transaction);
  if (code) throw refused(`${code}.`, 'Check the accounts, the amount and the quorum.');
  return send(ledger, fields, delivered === undefined ? {} : { delivered });
}

function fund(before: Ledger, fundings: NonNullable<Step['fund']>): Ledger {
  const paid = fundings.reduce(
    (ledger, { account, drops = ledger.accounts[account] ? 0 : RESERVE.base }) =>
      fromFaucet(ledger, account, BigInt(drops)),
    before,
  );
  const ledger = close(paid);
  const accounts = { ...ledger.accounts };
  for (const { account, requiresTag, hookFee } of fundings) {
    const held = accounts[account];
    if (!held)
      throw refused(
        `${account} is new, and needs its reserve.`,
        `Give it ${RESERVE.base} drops or more.`,
      );
    accounts[account] = {
      ...held,
      requiresTag: requiresTag ?? held.requiresTag,
      hookFee: hookFee ?? held.hookFee,
    };
  }
  return { ...ledger, accounts };
}

function fieldsOf(deposit: Deposit, account: string, { keyOf }: Site): Fields {
  const {
    drops: Amount,
    user,
    tag,
    from = FAUCET,
    to = account,
    type,
    delivered,
    tokens,
    blobBytes,
  } = deposit;
  return {
    Account: from,
    Destination: to,
    ...(tokens && { URITokenIDs: Array<string>(tokens).fill(TOKEN_ID) }),
    ...(type === 'Remit' || tokens
      ? { TransactionType: 'Remit', Amounts: [{ AmountEntry: { Amount } }] }
      : { Amount, ...(delivered !== undefined && { Flags: PARTIAL_PAYMENT }) }),
    ...(tag !== undefined && { DestinationTag: tag }),
    ...(user !== undefined && { Memos: [{ Memo: { MemoData: toHex(keyOf(user)) } }] }),
    ...(blobBytes !== undefined && { Blob: 'AB'.repeat(blobBytes) }),
  };
}

/** What a step sends is validated at once, so the round's own ledger can see it. */
export function applyStep(before: Ledger, step: Step, account: string, site: Site): Ledger {
  let ledger = { ...before, load: step.load ?? before.load };
  if (step.fund) ledger = fund(ledger, step.fund);
  for (const deposit of step.deposit ?? [])
    ledger = sendChecked(ledger, fieldsOf(deposit, account, site), deposit.delivered);
  for (const fields of step.send ?? [])
    ledger = sendChecked(ledger, { ...fields, Account: fields.Account ?? account });
  return close(ledger, Math.max(step.close ?? 0, Number(ledger.pending.length > 0)));
}
