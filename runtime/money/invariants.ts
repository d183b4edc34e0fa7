// Invariants for every contract that keeps books. They read the saved records and the local Xahau,
// and do their own sums: none calls the code that it checks.
import assert from 'node:assert/strict';
import { openState } from '../inspect.js';
import type { Observed } from '../invariants.js';
import type { ReadText } from '../storage/pages.js';
import type { SettledState } from '../xahau/types.js';
import { decodeAddress } from './address.js';
import type { Deposit, Outflow, Payout } from './types.js';

interface Movement {
  hash: string;
  ledger: number;
  drops: string;
  tag?: number;
}

interface Xahau {
  account: string;
  reserve: string;
  balances: Record<string, string>;
  payments: (Movement & { to?: string; fee: string; result: string; isMultisigned: boolean })[];
  deposits: (Movement & { memos: string[] })[];
}

export interface World extends Observed {
  read: ReadText;
  services?: { xahau?: Xahau };
}

export interface OpenBooks {
  state: SettledState;
  balances: Map<string, string>;
  payouts: Payout[];
  /** Any collection of the store. */
  all<Value>(name: string): Map<string, Value>;
}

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
  const { state, store } = openState(read);
  const all = <Value>(name: string): Map<string, Value> => new Map(store.collection(name).list());
  const payouts = [...all<Payout>('payouts').values()];
  return { state: state as unknown as SettledState, balances: all('balances'), payouts, all };
}

/** The books and the account, where settlement runs. */
function settled({ read, services }: World): [OpenBooks, Xahau] | [] {
  const books = openBooks(read);
  const xahau = services?.xahau;
  return xahau && books.state.settlement?.phase === 'running' ? [books, xahau] : [];
}

const isUnpaid = ({ status }: Payout): boolean => status !== 'paid' && status !== 'returned';
const isSuccess = ({ result }: { result: string }): boolean => result === 'tesSUCCESS';

export function theBooksAddUp({ read }: World): void {
  const { state, balances, payouts, all } = openBooks(read);
  if (!state.money) return;
  const { received, held, queued, paid, unclaimed } = state.money;
  const amounts = [...balances.values(), ...payouts.map(({ drops }) => drops)];
  assert(!amounts.some((drops) => BigInt(drops) < 0n), 'An amount is negative.');
  assert(total(balances.values()) === BigInt(held), 'The balances are not what is held.');
  const unpaid = total(payouts.filter(isUnpaid).map(({ drops }) => drops));
  assert(unpaid === BigInt(queued), 'The unpaid payouts are not what is queued.');
  assert(total([held, queued, paid]) === BigInt(received), 'Money was made or lost.');
  const waiting = [...all<Deposit>('deposits').values()].filter((d) => d.status === 'unclaimed');
  assert(total(waiting.map(({ drops }) => drops)) === BigInt(unclaimed), 'A claim was miscounted.');
}

/** A payment that has just been made, or that the master key made, is not in the books yet. */
export function theAccountCoversAllThatIsOwed(world: World): void {
  const [books, xahau] = settled(world);
  if (!books || !xahau) return;
  const booked = books.all<Outflow>('outflows');
  const onTheirWay = xahau.payments
    .filter(({ hash }) => !booked.has(hash))
    .flatMap((payment) => [payment.fee, isSuccess(payment) ? payment.drops : '0']);
  const { held, queued } = books.state.money;
  const owed = total([held, queued]) - total([books.balances.get('fees')]);
  const has = total([xahau.balances[xahau.account], ...onTheirWay]) - BigInt(xahau.reserve);
  assert(has >= owed, `The account has ${has} drops beyond its reserve, and owes ${owed}.`);
}

export function eachPayoutIsPaidOnceToItsPayee(world: World): void {
  const [books, xahau] = settled(world);
  if (!books || !xahau) return;
  const { start, inFlight } = books.state.settlement ?? {};
  const booked = books.all<Outflow>('outflows');
  const byId = new Map(books.payouts.map((payout) => [payout.id, payout]));
  if (inFlight) {
    // One that the ledger refuses, as for lack of funds, was wrong to sign all the same.
    const { drops = '0', destination } = byId.get(inFlight.id) ?? {};
    const { Amount, Destination } = inFlight.payment;
    const isOwed = Destination === destination && BigInt(Amount) <= BigInt(drops);
    assert(isOwed, `${Amount} drops to ${Destination} is not payout ${inFlight.id}.`);
  }
  const made = xahau.payments.filter(isSuccess);
  const paidIds = new Set<number>();
  for (const { hash, ledger, to, tag, drops, isMultisigned } of made) {
    const entry = booked.get(hash);
    if (!isMultisigned || ledger < (start?.ledger ?? 0) || entry?.account) continue;
    const payout = byId.get(entry?.payoutId ?? inFlight?.id ?? 0);
    assert(payout, `${drops} drops went to ${to} for no payout.`);
    if (payout.prepaid) continue;
    assert(!paidIds.has(payout.id), `Payout ${payout.id} was paid twice.`);
    paidIds.add(payout.id);
    const isTheirs = to === payout.destination && tag === payout.tag;
    assert(isTheirs, `Payout ${payout.id} went to ${to}, and not to its payee.`);
    const isRight = entry ? drops === payout.drops : BigInt(drops) <= BigInt(payout.drops);
    assert(isRight, `Payout ${payout.id} is for ${payout.drops} drops, and paid ${drops}.`);
    assert(!entry || payout.status === 'paid', `Payout ${payout.id} was paid, and is owed again.`);
  }
  for (const { id, txHash } of books.payouts) {
    const isOnXahau = txHash && booked.get(txHash)?.fee !== '0';
    assert(!isOnXahau || made.some(({ hash }) => hash === txHash), `Payout ${id} was never paid.`);
  }
}

export function eachPayoutBearsItsFees(world: World): void {
  const [books, xahau] = settled(world);
  if (!books || !xahau) return;
  const booked = books.all<Outflow>('outflows');
  const ours = xahau.payments.filter(
    ({ hash, isMultisigned, ledger }) =>
      isMultisigned &&
      booked.get(hash)?.payoutId &&
      ledger >= (books.state.settlement?.start.ledger ?? 0),
  );
  // A payment that was in flight when the books were upgraded was signed without its fee.
  const isExempt = (at: number): boolean =>
    at === 0 && books.state.settlement?.isInherited === true;
  const burned = total(ours.filter((_, at) => !isExempt(at)).map(({ fee }) => fee));
  const taken = total([books.balances.get('fees')]);
  assert(taken >= burned, `Payouts cost ${burned} drops in fees, and bore ${taken}.`);
}

export function eachDepositIsJournalledOnce(world: World): void {
  const [books, xahau] = settled(world);
  if (!books || !xahau || !books.state.settlement) return;
  const { start, cursor, isInherited } = books.state.settlement;
  const { received, released, hasUserAccounts } = books.state.money;
  const journal = books.all<Deposit>('deposits');
  const real = new Map(xahau.deposits.map((deposit) => [deposit.hash, deposit]));
  for (const { hash, ledger } of real.values()) {
    const isRead = ledger > start.ledger && ledger < cursor.ledger;
    assert(!isRead || journal.has(hash), `The deposit ${hash} is not in the journal.`);
  }
  const tags = books.all<string>('tags');
  for (const [hash, { drops, ledger, account = '', tag }] of journal) {
    if (ledger === undefined) continue;
    assert(drops === real.get(hash)?.drops, `The journal has ${drops} drops for ${hash}.`);
    const named = [tags.get(String(tag)), ...(real.get(hash)?.memos ?? [])].join().toLowerCase();
    const isTheirs =
      !/^ed[0-9a-f]{64}$/.test(account) || (hasUserAccounts && named.includes(account));
    assert(isTheirs, `The deposit ${hash} went to a user whom it does not name.`);
  }
  const credited = [...journal.values()].filter(({ account }) => account).map(({ drops }) => drops);
  const isWhole = !isInherited && [...journal.values()].every(({ drops }) => drops);
  const isCounted = total([...credited, released]) === BigInt(received);
  assert(!isWhole || isCounted, `${received} drops were received, and the journal differs.`);
}

export function ownersAloneSpendTheirBalance({ read, history }: World): void {
  const { inputs = [], outputs = [], ledger } = history.at(-1) ?? {};
  for (const { data } of outputs.filter((output) => output.data?.cmd === 'withdraw')) {
    const isKeptIn = ['forbidden', 'no-admin', 'paused', 'winding-down'].includes(
      String(data?.code),
    );
    assert(!isKeptIn, `A withdrawal was refused as "${String(data?.code)}".`);
  }
  for (const payout of openBooks(read).payouts) {
    if (payout.ledger !== ledger || !/^ed[0-9a-f]{64}$/.test(payout.from)) continue;
    const sent = inputs.filter(({ user }) => user === payout.from).map(({ data }) => data);
    const isAsked = sent.some(
      (data) =>
        data?.cmd !== 'withdraw' ||
        (isPaidTo(payout, data.destination) && Number(data.drops) === Number(grossOf(payout))),
    );
    assert(isAsked, `Payout ${payout.id} is not what the owner of the balance asked for.`);
  }
}
