// The local Xahau's state. All of it is JSON, and nothing is changed in place.

/** Drops as a string, or a token amount. */
export type Amount = string | object;

export interface Transaction {
  TransactionType: string;
  Account: string;
  NetworkID?: number;
  Fee: string;
  Sequence?: number;
  LastLedgerSequence?: number;
  Destination?: string;
  DestinationTag?: number;
  Amount?: Amount;
  Amounts?: { AmountEntry: { Amount: Amount } }[];
  URITokenIDs?: string[];
  InvoiceID?: string;
  Memos?: { Memo: { MemoData?: string } }[];
  SigningPubKey?: string;
  TxnSignature?: string;
  Signers?: { Signer: { Account: string; SigningPubKey: string; TxnSignature: string } }[];
  SignerQuorum?: number;
  SignerEntries?: SignerList['SignerEntries'];
  Hooks?: { Hook: { HookParameters?: { HookParameter: HookParameter }[] } }[];
  RegularKey?: string;
  SetFlag?: number;
  ClearFlag?: number;
  TicketCount?: number;
  TicketSequence?: number;
  AccountTxnID?: string;
  [field: string]: unknown;
}

export interface HookParameter {
  HookParameterName: string;
  HookParameterValue: string;
}

export interface SignerList {
  SignerQuorum: number;
  SignerEntries: { SignerEntry: { Account: string; SignerWeight: number } }[];
}

export interface Account {
  balance: string;
  sequence: number;
  /** The last transaction that touched it. */
  previous?: { PreviousTxnID: string; PreviousTxnLgrSeq: number };
  /** What its Hooks add to the fee of a transaction from or to it. */
  hookFee?: number;
  requiresTag?: boolean;
  isMasterDisabled?: boolean;
  regularKey?: string;
  signerList?: SignerList;
  /** agent_guardrail's parameters, hex by hex name. */
  guardrail?: Record<string, string>;
  tickets?: number;
  /** URITokens, of which only the number is kept. */
  tokens?: number;
  /** Its last transaction that succeeded, once asfAccountTxnID is set. */
  lastTxn?: string;
}

export type Accounts = Readonly<Record<string, Account>>;

export interface RootFields {
  Account?: string;
  Balance?: string;
  Sequence?: number;
  OwnerCount?: number;
  Flags?: number;
  TicketCount?: number;
  AccountTxnID?: string;
}

export interface AffectedNode {
  ModifiedNode?: {
    LedgerEntryType: string;
    FinalFields: RootFields;
    PreviousFields: RootFields;
  } & Partial<Account['previous']>;
  CreatedNode?: { LedgerEntryType: string; NewFields: RootFields };
}

export interface Result {
  TransactionResult: string;
  delivered_amount?: Amount;
  HookExecutions?: object[];
}

/** A validated transaction, as account_tx gives it. */
export interface Entry {
  tx: Transaction & { hash: string; ledger_index: number };
  meta: Result & { TransactionIndex: number; AffectedNodes: AffectedNode[] };
  validated: true;
}

/** How a transaction from an account's own wallet is to end, where the rules alone would not say. */
export interface Forced {
  result?: string;
  delivered?: Amount;
}

export interface Pending {
  tx: Transaction;
  hash: string;
  /** Present if it comes from an account's own wallet, and so is not checked. */
  forced?: Forced;
}

export interface Ledger {
  readonly networkId: number;
  /** The last validated ledger. */
  readonly index: number;
  /** How many times the base fee it takes to enter the open ledger. */
  readonly load: number;
  readonly accounts: Accounts;
  readonly history: readonly Entry[];
  readonly pending: readonly Pending[];
}
