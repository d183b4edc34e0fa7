// What one transaction does to the accounts, and the metadata that says so.
import { guardrailRejection, isDrops, NO_TRANSACTION } from './checks.js';
import type { Account, Accounts, AffectedNode, Entry, Pending, Result } from './types.js';
import type { RootFields, Transaction } from './types.js';

export const RESERVE = { base: 1_000_000n, perObject: 200_000n };
/** A made-up figure: the real one follows from the size of the Hook's wasm. */
const GUARDRAIL_FEE = 400;
const SET_FLAGS: Record<number, keyof Account> = { 1: 'requiresTag', 4: 'isMasterDisabled' };
const ASF_ACCOUNT_TXN_ID = 5;
const ROOT_FLAGS = { requiresTag: 0x2_0000, isMasterDisabled: 0x10_0000 };
const SUCCESS: Result = { TransactionResult: 'tesSUCCESS' };

export const toHex = (text: string): string => Buffer.from(text).toString('hex').toUpperCase();

const ownerCountOf = ({ signerList, guardrail, tickets = 0, tokens = 0 }: Account): number =>
  Number(Boolean(signerList)) + Number(Boolean(guardrail)) + tickets + tokens;

export const reserveOf = (account: Account): bigint =>
  RESERVE.base + RESERVE.perObject * BigInt(ownerCountOf(account));

export const rootOf = (address: string, account: Account): RootFields => ({
  Account: address,
  Balance: account.balance,
  Sequence: account.sequence,
  OwnerCount: ownerCountOf(account),
  Flags:
    (account.requiresTag ? ROOT_FLAGS.requiresTag : 0) |
    (account.isMasterDisabled ? ROOT_FLAGS.isMasterDisabled : 0),
  TicketCount: account.tickets || undefined,
  AccountTxnID: account.lastTxn,
});

const credited = (account: Account, drops: bigint): Account => ({
  ...account,
  balance: String(BigInt(account.balance) + drops),
});

/** The result, and the accounts that change beyond the fee and the Sequence. */
type Outcome = [Result, Accounts?];

function pay(accounts: Accounts, sender: Account, { tx, forced }: Pending, index: number): Outcome {
  const fail = (TransactionResult: string): Outcome => [{ TransactionResult }];
  const isRemit = tx.TransactionType === 'Remit';
  const rejection = !isRemit && sender.guardrail && guardrailRejection(tx, sender.guardrail);
  if (rejection) {
    const HookExecutions = [{ HookExecution: { HookReturnString: toHex(`${rejection}\0`) } }];
    return [{ TransactionResult: 'tecHOOK_REJECTED', HookExecutions }];
  }
  const remitted = tx.Amounts?.map(({ AmountEntry }) => AmountEntry.Amount).find(isDrops);
  const amount = isRemit ? (remitted ?? '0') : (forced?.delivered ?? tx.Amount);
  // Only a Payment's metadata says what it delivered.
  const success = isRemit ? SUCCESS : { ...SUCCESS, delivered_amount: amount };
  if (!isDrops(amount)) return [success, { [tx.Account]: sender }];

  const destination = tx.Destination ?? '';
  const payee = accounts[destination];
  // The sender of a Remit pays for the account that it creates, and for each token's reserve.
  const tokens = tx.URITokenIDs?.length ?? 0;
  const reserves = (payee ? 0n : RESERVE.base) + RESERVE.perObject * BigInt(tokens);
  const drops = BigInt(amount) + (isRemit ? reserves : 0n);
  if (!payee && drops < RESERVE.base) return fail('tecNO_DST_INSUF_NATIVE');
  if (payee?.requiresTag && tx.DestinationTag === undefined) return fail('tecDST_TAG_NEEDED');
  // The fee may come out of the reserve.
  const [balance, fee, reserve] = [BigInt(sender.balance), BigInt(tx.Fee), reserveOf(sender)];
  if (balance < drops || balance + fee < drops + reserve) return fail('tecUNFUNDED_PAYMENT');
  const received = credited(payee ?? { balance: '0', sequence: index }, drops);
  if (tokens > 0) received.tokens = (received.tokens ?? 0) + tokens;
  return [success, { [tx.Account]: credited(sender, -drops), [destination]: received }];
}

function settingsIn(tx: Transaction, { tickets = 0, lastTxn }: Account): Partial<Account> {
  const { SignerQuorum, SignerEntries = [], SetFlag = 0, ClearFlag = 0, TicketCount = 0 } = tx;
  const flag = (number: number, isSet: boolean): object =>
    SET_FLAGS[number] ? { [SET_FLAGS[number]]: isSet } : {};
  switch (tx.TransactionType) {
    case 'SignerListSet':
      return { signerList: SignerQuorum ? { SignerQuorum, SignerEntries } : undefined };
    case 'SetRegularKey':
      return { regularKey: tx.RegularKey };
    case 'AccountSet':
      return {
        ...flag(SetFlag, true),
        ...flag(ClearFlag, false),
        ...(SetFlag === ASF_ACCOUNT_TXN_ID && { lastTxn: lastTxn ?? NO_TRANSACTION }),
        ...(ClearFlag === ASF_ACCOUNT_TXN_ID && { lastTxn: undefined }),
      };
    case 'TicketCreate':
      return { tickets: tickets + TicketCount };
    case 'SetHook': {
      // No wasm runs here: a Hook with parameters is taken for agent_guardrail.
      const parameters = tx.Hooks?.[0]?.Hook.HookParameters?.map(
        ({ HookParameter: { HookParameterName, HookParameterValue } }) =>
          [HookParameterName.toUpperCase(), HookParameterValue] as const,
      );
      const guardrail = parameters && Object.fromEntries(parameters);
      return { guardrail, hookFee: guardrail ? GUARDRAIL_FEE : 0 };
    }
    default:
      return {};
  }
}

function nodeOf(address: string, before: Account | undefined, after: Account): AffectedNode {
  const FinalFields = rootOf(address, after);
  if (!before) return { CreatedNode: { LedgerEntryType: 'AccountRoot', NewFields: FinalFields } };
  const changed = Object.entries(rootOf(address, before)).filter(
    ([name, value]) => FinalFields[name as keyof RootFields] !== value,
  );
  const PreviousFields = Object.fromEntries(changed);
  return {
    ModifiedNode: {
      LedgerEntryType: 'AccountRoot',
      FinalFields,
      PreviousFields,
      ...before.previous,
    },
  };
}

/** Applies a transaction that was let into ledger `index`, at this place in it. */
export function applyTransaction(
  accounts: Accounts,
  pending: Pending,
  { index, place }: { index: number; place: number },
): { accounts: Accounts; entry: Entry } {
  const { tx, hash, forced } = pending;
  const before = accounts[tx.Account] as Account;
  const used = tx.TicketSequence === undefined ? 1 : 0;
  const sender = {
    ...credited(before, -BigInt(tx.Fee)),
    sequence: before.sequence + used + (tx.TicketCount ?? 0),
    tickets: (before.tickets ?? 0) - (1 - used),
  };
  // Only a transaction that succeeds is kept as the last.
  const tracked = { ...sender, lastTxn: sender.lastTxn && hash };
  const [result, changes]: Outcome = forced?.result
    ? [{ TransactionResult: forced.result }]
    : ['Payment', 'Remit'].includes(tx.TransactionType)
      ? pay(accounts, tracked, pending, index)
      : [SUCCESS, { [tx.Account]: { ...tracked, ...settingsIn(tx, tracked) } }];

  const previous = { PreviousTxnID: hash, PreviousTxnLgrSeq: index };
  const touched = Object.entries({ [tx.Account]: sender, ...changes });
  const AffectedNodes = touched.map(([address, after]) =>
    nodeOf(address, accounts[address], after),
  );
  const threaded = touched.map(([address, after]) => [address, { ...after, previous }] as const);
  return {
    accounts: { ...accounts, ...Object.fromEntries(threaded) },
    entry: {
      tx: { ...tx, Sequence: used ? before.sequence : 0, hash, ledger_index: index },
      meta: { TransactionIndex: place, AffectedNodes, ...result },
      validated: true,
    },
  };
}
