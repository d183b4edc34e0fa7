// What invariants see of the books. It reads the saved records and does its own sums, so that no
// invariant calls the code that it checks.
import assert from 'node:assert/strict';
import type { Json } from '../contract.js';
import { openState } from '../inspect.js';
import type { Message, Observed } from '../invariants.js';
import { parseObject } from '../request.js';
import type { ReadText } from '../storage/pages.js';
import type { SettledState } from '../xahau/types.js';
import { decodeAddress, partyOf, type Target } from './address.js';
import type { Deposit, Payout } from './types.js';

export interface World extends Observed {
  read: ReadText;
  readBefore: ReadText;
}

export interface OpenBooks {
  state: SettledState & { version?: number };
  /** The last ledger, as the contract counts. */
  ledger: number;
  balances: Map<string, string>;
  payouts: Payout[];
  /** Any collection of the store. */
  all<Value>(name: string): Map<string, Value>;
}

export const isUserKey = (account: unknown): boolean => /^ed[0-9a-f]{64}$/.test(String(account));

export function total(amounts: Iterable<string | bigint | undefined>): bigint {
  return [...amounts].reduce<bigint>((sum, amount) => sum + BigInt(amount ?? 0), 0n);
}

/** What was taken from the payout's source. */
export function grossOf({ drops, fee, prepaid }: Payout): bigint {
  return total([drops, fee, prepaid]);
}

export function isPaidTo({ destination, tag }: Payout, address: unknown): boolean {
  const target = decodeAddress(String(address).trim());
  return target?.destination === destination && target.tag === tag;
}

export function openBooks(read: ReadText): OpenBooks {
  const { state, store, ledger } = openState(read);
  const all = <Value>(name: string): Map<string, Value> => new Map(store.collection(name).list());
  const payouts = [...all<Payout>('payouts').values()];
  return {
    state: state as unknown as SettledState,
    ledger,
    balances: all('balances'),
    payouts,
    all,
  };
}

/** A bundle has its src/config.json inside it, so a setting that is absent here is unknown. */
export function settingsIn(read: ReadText, file = 'src/config.json'): Json {
  // After a live upgrade, these files are no longer the settings.
  if (parseObject(read('release/record.json') ?? '')?.running) return {};
  const [given, override] = [file, 'config.override.json'].map((name) => read(name)?.trim() ?? '');
  return { ...parseObject(given as string), ...parseObject(override as string) };
}

/** What the last ledger did to the books. */
export class LastLedger {
  readonly number: number;
  readonly now: OpenBooks;
  /** The same as `now` if the ledger created or upgraded the books. */
  readonly was: OpenBooks;
  readonly inputs: Message[];
  /** The replies to the commands that were accepted. */
  readonly done: Message[];
  private readonly read: ReadText;

  constructor({ read, readBefore, history }: World) {
    const { inputs = [], outputs = [] } = history.at(-1) ?? {};
    const [now, was] = [openBooks(read), openBooks(readBefore)];
    const versionsOf = ({ state }: OpenBooks): string => `${state.version} ${state.money?.version}`;
    this.number = now.ledger;
    this.now = now;
    this.was = versionsOf(was) === versionsOf(now) ? was : now;
    this.inputs = inputs;
    this.done = outputs.filter(({ data }) => data?.ok === true);
    this.read = read;
  }

  /** The records of a collection that are new or changed, each with what it was. */
  changed<Value>(name: string): [now: Value, was: Value | undefined, key: string][] {
    const before = this.was.all<Value>(name);
    return [...this.now.all<Value>(name)]
      .filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before.get(key)))
      .map(([key, value]) => [value, before.get(key), key]);
  }

  /** Those who had one of these commands accepted. */
  sendersOf(...commands: string[]): string[] {
    return this.done
      .filter(({ data }) => commands.includes(String(data?.cmd)))
      .map(({ user }) => user);
  }

  /** What a user sent as this command, accepted or not. */
  sentBy(user: string, command: string): Json[] {
    const theirs = this.inputs.filter((each) => each.user === user && each.data?.cmd === command);
    return theirs.map(({ data }) => data as Json);
  }

  mayBeAdmin(user: string): boolean {
    const { admin = user } = settingsIn(this.read);
    const handed = [this.now, this.was].map(({ state }) => state.money.admin?.key);
    return [String(admin).trim().toLowerCase(), ...handed].includes(user);
  }

  speaksFor(user: string, payee: string | Target): boolean {
    const target = typeof payee === 'string' ? decodeAddress(payee) : payee;
    return user === (target ? this.now.all('links').get(partyOf(target)) : payee);
  }

  depositedTo(account: string): bigint {
    const added = this.changed<Deposit>('deposits').filter(([, was]) => !was);
    return total(added.map(([deposit]) => (deposit.account === account ? deposit.drops : 0n)));
  }

  /** The payouts that this ledger queued from an account. */
  queuedFrom(account: string): Payout[] {
    const first = this.was.state.money.nextPayoutId;
    return this.now.payouts.filter(({ id, from }) => id >= first && from === account);
  }

  /** By how much a balance rose, apart from deposits. */
  gainOf(account: string): bigint {
    const [now, was] = [this.now, this.was].map(({ balances }) => total([balances.get(account)]));
    return (now as bigint) - (was as bigint) - this.depositedTo(account);
  }

  /** That `payee`, a key or an address, got these drops out of `from`. */
  assertPaid(from: string, payee: string, drops: bigint): void {
    const theirs = this.queuedFrom(from).filter((payout) => isPaidTo(payout, payee));
    const isPaid = isUserKey(payee)
      ? // A second command may have spent it already.
        this.done.length > 1 || this.gainOf(payee) >= drops
      : total(theirs.map(grossOf)) === drops;
    assert(isPaid, `${payee} was due ${drops} drops of ${from}, and did not get that.`);
  }

  assertAdminSent(...commands: string[]): void {
    const isRight = this.sendersOf(...commands).every((user) => this.mayBeAdmin(user));
    assert(isRight, `Someone other than the admin could send ${commands.join(' or ')}.`);
  }
}
