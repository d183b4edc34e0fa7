// The books as they are saved. Amounts are BigInt in code, and decimal strings here.
import type { Call, Step } from '../contract.js';
import type { Target } from './address.js';

export interface Books {
  version: number;
  hasUserAccounts: boolean;
  ownsPool: boolean;
  /** Always `held` + `queued` + `paid`. */
  received: string;
  held: string;
  queued: string;
  paid: string;
  /** The part of `held` that came on Xahau for nobody known, and is still its senders'. */
  unclaimed: string;
  /** The part of `received` that was the operator's spare XAH. */
  released?: string;
  nextPayoutId: number;
  nextPlace: number;
  mode: 'open' | 'paused' | 'winding-down';
  /** No payout starts before this ledger. */
  heldUntil?: number;
  /** Counts only while the configured admin is the one that it `replaces`. */
  admin?: { key: string; replaces: string | undefined };
  nextAdmin?: { key: string; by: string };
  /** What the account on Xahau can pay. Settlement keeps this. */
  terms?: Terms;
}

export interface Terms {
  account: string;
  maxFeeDrops: string;
  maxPayoutDrops?: string;
  onlyPayee?: string;
}

export type PayoutStatus = 'queued' | 'sending' | 'failed' | 'paid' | 'returned';

export interface Payout extends Target {
  id: number;
  /** What the payee is still to get, or got. */
  drops: string;
  /** Taken out of what was asked for, to cover fees. */
  fee?: string;
  /** The network fees that `fee` has covered. */
  spent?: string;
  /** Paid outside the queue, and taken off `drops`. */
  prepaid?: string;
  /** The user who bears its fees in the payee's place. */
  sponsor?: string;
  /** The payee's key, once they have named another address. */
  keeper?: string;
  status: PayoutStatus;
  attempt: number;
  /** The account that it was taken from, and whoever funded that. */
  from: string;
  owner: string;
  ledger: number;
  failure?: string;
  txHash?: string;
}

/** An entry of the journal of what came in, by transaction hash. */
export interface Deposit {
  drops?: string;
  /** What came beside `drops`, as the reserve of tokens. */
  reserved?: string;
  /** The account credited. None for what belongs to the operator, such as the reserve. */
  account?: string;
  from?: Target;
  tag?: number;
  /** Of Xahau. None if the admin attested it. */
  ledger?: number;
  status: 'credited' | 'spare' | 'unclaimed' | 'claimed' | 'returned';
}

/** An entry of the journal of what went out, by transaction hash. */
export interface Outflow extends Partial<Target> {
  drops: string;
  fee: string;
  /** What it is booked to: a payout, or else an account. */
  payoutId?: number;
  account?: string;
  isMultisigned?: boolean;
  /** Who booked it, if it matched no payout. */
  explainedBy?: string;
}

export interface MoneyState {
  money: Books;
  settlement?: unknown;
}

export interface MoneySettings {
  minPayoutDrops: bigint;
  payoutFeeDrops: bigint;
  settleByHand: boolean;
}

export type MoneyStep = Step<MoneyState, MoneySettings>;
export type MoneyCall = Call<MoneyState, MoneySettings>;
