import type { Step } from '../contract.js';
import type { Target } from '../money/address.js';
import type { MoneySettings, MoneyState } from '../money/types.js';

/** A ledger, and a place in the order in which that ledger applied its transactions. */
export interface Position {
  ledger: number;
  index: number;
}

/** The account, at some position. */
export interface Root {
  balance: string;
  sequence: number;
}

/** What else the account has. */
export interface Holdings {
  objects?: number;
  tickets?: number;
  /** Its AccountTxnID: its last transaction that succeeded, if it keeps track of that. */
  lastTxn?: string;
}

/** A validated transaction, and the account after it. */
export interface Event extends Position, Root, Holdings {
  /** `opening` gives the account just before its position. `other` moved nothing. */
  kind: 'opening' | 'creation' | 'in' | 'out' | 'own' | 'other';
  hash?: string;
  /** What came or went, without the fee. For `own`, what it would have paid. */
  drops?: string;
  /** The part of `drops` that is the reserve of tokens which came with it. */
  reserved?: string;
  from?: Target;
  destination?: string;
  tag?: number;
  user?: string;
  isLink?: boolean;
  /** The rest are for a transaction of the account's own. */
  fee?: string;
  usedSequence?: number;
  result?: string;
  isMultisigned?: boolean;
}

/** `least` covers both accounts' Hooks and every signature. `offer` allows for load too. */
export interface Quote {
  least: number;
  offer: number;
}

/** What one server shows, or what enough servers or nodes show alike. */
export interface View {
  events: Event[];
  /** The account's Sequence in a recent validated ledger. */
  tip?: { height: number; sequence: number };
  /** By payout id. */
  quotes: Record<string, Quote>;
}

export interface Share {
  Account: string;
  SigningPubKey: string;
  TxnSignature: string;
}

/** A Payment, or the AccountSet that must come before one while the account has Tickets. */
export interface Transaction {
  TransactionType: 'Payment' | 'AccountSet';
  NetworkID: number;
  Account: string;
  Destination?: string;
  DestinationTag?: number;
  Amount?: string;
  SetFlag?: number;
  AccountTxnID?: string;
  InvoiceID?: string;
  Sequence: number;
  Fee: string;
  LastLedgerSequence: number;
  SigningPubKey: '';
}

export interface SignerList {
  SignerQuorum: number;
  SignerEntries: { SignerEntry: { Account: string; SignerWeight: number } }[];
}

export interface InFlight {
  id: number;
  payment: Transaction;
  /** By node. Nobody has checked them: whoever submits does. */
  shares: Record<string, Share>;
}

/** `state.settlement`. */
export interface Settlement extends Holdings {
  version: number;
  account: string;
  networkId: number;
  /** `checking` looks through the history for another deployment, and books nothing. */
  phase: 'checking' | 'running' | 'refused';
  /** For `refused`, the hash of a payment that another deployment made. */
  foreignPayment?: string;
  /** All before this is read. `root` is the account there, or null until that is known. */
  cursor: Position;
  root: Root | null;
  /** Where the first reading began, and the balance that it found there. */
  start: Position;
  openingDrops?: string;
  /** The books are older than their journal, which begins at `start`. */
  isInherited?: boolean;
  objects: number;
  height: number | null;
  /** How many payments have been put up for signing. */
  turn: number;
  inFlight: InFlight | null;
}

/** The data of a request. Reports are bound to its hash, and so to the record that they answer. */
export interface Question extends Pick<Settlement, 'cursor' | 'root'> {
  payment?: Transaction;
  /** The payouts whose fee is wanted: the one in flight, and the next. */
  priced: (Target & { id: number })[];
}

export type SettledState = MoneyState & { settlement?: Settlement };
export type SettledStep = Step<SettledState, MoneySettings>;
