// What a validated transaction did to the account. Amounts come from the change in its balance, so
// a partial payment, a Remit and a type not yet invented all count for what they really moved.
import type { Event, Holdings, Root } from './types.js';

const MAX_REASON_LENGTH = 100;

export interface RootFields {
  Account?: string;
  Balance?: string;
  Sequence?: number;
  OwnerCount?: number;
  TicketCount?: number;
  AccountTxnID?: string;
}

interface Node {
  LedgerEntryType: string;
  NewFields?: RootFields;
  FinalFields?: RootFields;
  PreviousFields?: RootFields;
}

/** An item of account_tx. */
export interface Entry {
  validated: boolean;
  tx: {
    hash: string;
    ledger_index: number;
    Account: string;
    Fee: string;
    Amount?: unknown;
    Destination?: string;
    DestinationTag?: number;
    SourceTag?: number;
    SigningPubKey?: string;
    EmitDetails?: unknown;
    Memos?: { Memo?: { MemoData?: string } }[];
  };
  meta: {
    TransactionIndex: number;
    TransactionResult: string;
    AffectedNodes: { CreatedNode?: Node; ModifiedNode?: Node }[];
    HookExecutions?: { HookExecution: { HookReturnString?: string } }[];
  };
}

export const RESERVE: { base: bigint; perObject: bigint } = {
  base: 1_000_000n,
  perObject: 200_000n,
};
export const NO_ACCOUNT: Root = { balance: '0', sequence: 0 };

export function holdingsOf({ OwnerCount = 0, TicketCount, AccountTxnID }: RootFields): Holdings {
  return { objects: OwnerCount, tickets: TicketCount, lastTxn: AccountTxnID };
}

const hexToText = (hex = ''): string => Buffer.from(hex, 'hex').toString('latin1');

function readMemos({ Memos = [] }: Entry['tx']): Pick<Event, 'user' | 'isLink'> {
  for (const { Memo } of Memos) {
    const text = hexToText(Memo?.MemoData).trim().toLowerCase();
    const [, link, user] = /^(link\s+)?(ed[0-9a-f]{64})$/.exec(text) ?? [];
    if (user) return { user, isLink: link === undefined ? undefined : true };
  }
  return {};
}

/** The result code, and for a rejection what the Hook said. */
function describeResult({ TransactionResult, HookExecutions = [] }: Entry['meta']): string {
  // A rollback ends the chain, so the last Hook to run is the one that refused.
  const said = hexToText(HookExecutions.at(-1)?.HookExecution.HookReturnString);
  const printable = TransactionResult === 'tecHOOK_REJECTED' ? said.replace(/[^ -~]/g, '') : '';
  return `${TransactionResult}${printable && `: ${printable}`}`.slice(0, MAX_REASON_LENGTH);
}

function rootNode({ meta }: Entry, account: string): Node | undefined {
  return meta.AffectedNodes.map((node) => node.CreatedNode ?? node.ModifiedNode).find(
    (node) =>
      node?.LedgerEntryType === 'AccountRoot' &&
      (node.NewFields ?? node.FinalFields)?.Account === account,
  );
}

/** A Remit pays the reserve of each token that it brings. To credit that would lock others' money. */
function addedReserve({ FinalFields, PreviousFields }: Node, drops: bigint): string | undefined {
  const { OwnerCount: now = 0 } = FinalFields ?? {};
  const reserve = RESERVE.perObject * BigInt(now - (PreviousFields?.OwnerCount ?? now));
  return reserve > 0n ? String(reserve < drops ? reserve : drops) : undefined;
}

/** The event, and the account before it. Nothing if its balance and Sequence are as they were. */
export function readEntry(entry: Entry, account: string): [Event, Root] | undefined {
  const { tx, meta } = entry;
  const node = rootNode(entry, account);
  if (!node) return undefined;
  const fields = node.NewFields ?? node.FinalFields ?? {};
  const { Balance: balance = '0', Sequence: sequence = 0 } = fields;
  const { Balance = balance, Sequence = sequence } = node.PreviousFields ?? {};
  const before = node.NewFields ? NO_ACCOUNT : { balance: Balance, sequence: Sequence };
  if (before.balance === balance && before.sequence === sequence) return undefined;

  const isOwn = tx.Account === account;
  const change = BigInt(balance) - BigInt(before.balance) + BigInt(isOwn ? tx.Fee : 0);
  const position = { ledger: tx.ledger_index, index: meta.TransactionIndex };
  const common = { ...position, hash: tx.hash, balance, sequence, ...holdingsOf(fields) };
  const usedSequence = isOwn && before.sequence !== sequence ? before.sequence : undefined;
  if (change > 0n) {
    const kind = node.NewFields ? 'creation' : 'in';
    // Whoever finishes an escrow or cashes a check is not the one whose money it was.
    const sender = tx.Destination === account && {
      from: { destination: tx.Account, tag: tx.SourceTag },
      tag: tx.DestinationTag,
      ...readMemos(tx),
    };
    const reserved = isOwn ? undefined : addedReserve(node, change);
    return [{ kind, ...common, drops: String(change), reserved, usedSequence, ...sender }, before];
  }
  const asked = typeof tx.Amount === 'string' ? tx.Amount : undefined;
  const event: Event = {
    kind: change < 0n ? 'out' : 'own',
    ...common,
    drops: change < 0n ? String(-change) : asked,
    destination: tx.Destination,
    tag: tx.DestinationTag,
    fee: isOwn ? tx.Fee : '0',
    usedSequence,
    result: describeResult(meta),
    isMultisigned: isOwn && tx.SigningPubKey === '' && !tx.EmitDetails,
  };
  return [event, before];
}
