// Invariants that hold the books against the local Xahau. They pass where settlement does not run.
import assert from 'node:assert/strict';
import { isUserKey, openBooks, settingsIn, total } from '../money/audit.js';
import type { OpenBooks, World } from '../money/audit.js';
import type { Deposit, Outflow } from '../money/types.js';
import type { Settlement } from './types.js';

interface Movement {
  hash: string;
  ledger: number;
  index: number;
  drops: string;
  tag?: number;
}

interface Sent extends Movement {
  to?: string;
  sequence: number;
  fee: string;
  result: string;
  isMultisigned: boolean;
}

interface Xahau {
  account: string;
  ledger: number;
  canNodesSign: boolean;
  reserve: string;
  balances: Record<string, string>;
  payments: Sent[];
  deposits: (Movement & { memos: string[] })[];
}

export interface SettledWorld extends World {
  services?: { xahau?: Xahau };
}

/** A server that failed is left alone for up to 32 ledgers. */
const LEDGERS_TO_RECOVER = 40;
/** To read the history, let a payment expire, sign the next, and see two payouts fail first. */
const LEDGERS_TO_PAY = 15;
const LEDGERS_TO_FAIL = 4;
/** More take several readings. */
const MOST_DEPOSITS_AWAITED = 200;

const isSuccess = ({ result }: Sent): boolean => result === 'tesSUCCESS';

function settled({ read, services }: SettledWorld): [OpenBooks, Xahau, Settlement] | undefined {
  const xahau = services?.xahau;
  const books = xahau && openBooks(read);
  const record = books?.state.settlement;
  return xahau && books && record?.phase === 'running' ? [books, xahau, record] : undefined;
}

/** A payment that has just been made, or that the master key made, is not in the books yet. */
export function theAccountCoversAllThatIsOwed(world: SettledWorld): void {
  const found = settled(world);
  if (!found) return;
  const [books, xahau] = found;
  const booked = books.all<Outflow>('outflows');
  const onTheirWay = xahau.payments
    .filter(({ hash }) => !booked.has(hash))
    .flatMap((payment) => [payment.fee, isSuccess(payment) ? payment.drops : '0']);
  const { held, queued } = books.state.money;
  const owed = total([held, queued]) - total([books.balances.get('fees')]);
  const has = total([xahau.balances[xahau.account], ...onTheirWay]) - BigInt(xahau.reserve);
  assert(has >= owed, `The account has ${has} drops beyond its reserve, and owes ${owed}.`);
}

/** One that the ledger refuses, as for lack of funds, was wrong to sign all the same. */
function checkFlight(books: OpenBooks, made: Sent[], { inFlight }: Settlement): void {
  if (inFlight?.payment.TransactionType !== 'Payment') return;
  const { id, payment } = inFlight;
  const { Amount = '0', Destination, DestinationTag, Fee, Sequence } = payment;
  const {
    drops = '0',
    destination,
    tag,
    status,
  } = books.payouts.find((each) => each.id === id) ?? {};
  const isTheirs = status === 'sending' && Destination === destination && DestinationTag === tag;
  const isWhole = BigInt(Amount) <= BigInt(drops) && total([Amount, Fee]) >= BigInt(drops);
  assert(isTheirs && isWhole, `${Amount} drops to ${Destination} is not payout ${id}.`);
  // A Ticket's payment has Sequence 0, and may have come later.
  const booked = books.all<Outflow>('outflows');
  const missed = made.find(
    ({ hash, sequence }) => sequence > 0 && sequence < Sequence && !booked.has(hash),
  );
  assert(!missed, `Payout ${id} is signed, and the payment ${missed?.hash} is not in the books.`);
}

export function eachPayoutIsPaidOnceToItsPayee(world: SettledWorld): void {
  const found = settled(world);
  if (!found) return;
  const [books, xahau, record] = found;
  const booked = books.all<Outflow>('outflows');
  const byId = new Map(books.payouts.map((payout) => [payout.id, payout]));
  const made = xahau.payments.filter(
    (payment) =>
      isSuccess(payment) && payment.drops !== '0' && payment.ledger >= record.start.ledger,
  );
  checkFlight(books, made, record);
  const paidIds = new Set<number>();
  for (const { hash, sequence, to, tag, drops } of made.filter((each) => each.isMultisigned)) {
    const entry = booked.get(hash);
    if (!entry) {
      const { Sequence, Amount, Destination } = record.inFlight?.payment ?? {};
      const isInFlight = sequence === Sequence && drops === Amount && to === Destination;
      const isKnown = isInFlight || world.history.some(({ isRestored }) => isRestored);
      assert(isKnown, `${drops} drops went to ${to} for no payout.`);
    }
    if (!entry || entry.explainedBy) continue;
    const payout = byId.get(entry.payoutId ?? 0);
    assert(payout, `${drops} drops went to ${to} for no payout.`);
    assert(!paidIds.has(payout.id), `Payout ${payout.id} was paid twice.`);
    paidIds.add(payout.id);
    const isTheirs = to === payout.destination && tag === payout.tag;
    assert(isTheirs, `Payout ${payout.id} went to ${to}, and not to its payee.`);
    assert(
      drops === payout.drops,
      `Payout ${payout.id} is for ${payout.drops}, and paid ${drops}.`,
    );
    assert(payout.status === 'paid', `Payout ${payout.id} was paid, and is owed again.`);
  }
  for (const { id, txHash } of books.payouts) {
    const isOnXahau = txHash && booked.get(txHash)?.fee !== '0';
    assert(!isOnXahau || made.some(({ hash }) => hash === txHash), `Payout ${id} was never paid.`);
  }
}

export function eachPayoutBearsItsFees(world: SettledWorld): void {
  const found = settled(world);
  if (!found) return;
  const [books, xahau, record] = found;
  const booked = books.all<Outflow>('outflows');
  const ours = xahau.payments.filter(({ hash, isMultisigned, ledger }) => {
    const { payoutId, explainedBy } = booked.get(hash) ?? {};
    return isMultisigned && payoutId && !explainedBy && ledger >= record.start.ledger;
  });
  // A payment that was in flight when the books were upgraded was signed without its fee.
  const burned = total(ours.slice(record.isInherited ? 1 : 0).map(({ fee }) => fee));
  const taken = total([books.balances.get('fees')]);
  assert(taken >= burned, `Payouts cost ${burned} drops in fees, and bore ${taken}.`);
}

export function eachDepositIsJournalledOnce(world: SettledWorld): void {
  const found = settled(world);
  if (!found) return;
  const [books, xahau, record] = found;
  const { start, cursor, isInherited } = record;
  const { received, released, hasUserAccounts } = books.state.money;
  const journal = books.all<Deposit>('deposits');
  const real = new Map(xahau.deposits.map((deposit) => [deposit.hash, deposit]));
  for (const { hash, ledger, index } of real.values()) {
    const isRead = ledger > start.ledger && (ledger - cursor.ledger || index - cursor.index) < 0;
    assert(!isRead || journal.has(hash), `The deposit ${hash} is not in the journal.`);
  }
  const tags = books.all<string>('tags');
  for (const [hash, { drops, reserved, ledger, account, status }] of journal) {
    if (ledger === undefined) continue;
    const { drops: arrived, tag, memos = [] } = real.get(hash) ?? {};
    assert(
      String(total([drops, reserved])) === arrived,
      `The journal has ${drops} drops for ${hash}.`,
    );
    const inMemos = memos.map((memo) =>
      memo
        .trim()
        .toLowerCase()
        .replace(/^link\s+/, ''),
    );
    const named = hasUserAccounts ? [tags.get(String(tag)), ...inMemos].filter(isUserKey) : [];
    // A tag may have been claimed since.
    const mayBeNobodys = status === 'spare' || !hasUserAccounts || !inMemos.some(isUserKey);
    const isTheirs = isUserKey(account) ? named.includes(account) : mayBeNobodys;
    assert(isTheirs, `The deposit ${hash} went to ${account}, whom it does not name.`);
  }
  const credited = [...journal.values()].filter(({ account }) => account).map(({ drops }) => drops);
  const isWhole = !isInherited && [...journal.values()].every(({ drops }) => drops);
  const isCounted = total([...credited, released]) === BigInt(received);
  assert(!isWhole || isCounted, `${received} drops were received, and the journal differs.`);
}

/** Whether the last `run` ledgers all ran, and nothing has happened in them or the `rest` before. */
function isCalm({ history }: World, run: number, rest: number): boolean {
  const now = history.at(-1)?.ledger ?? 0;
  if (history.at(-run)?.ledger !== now - run + 1) return false;
  const since = now - run - rest;
  const last = history.findLast(
    ({ ledger, isDisturbed, outputs }) => ledger <= since || isDisturbed || outputs.length > 0,
  );
  return last !== undefined && last.ledger <= since;
}

export function settlementGoesOnOnceFaultsStop(world: SettledWorld): void {
  const found = settled(world);
  if (!found) return;
  const [books, xahau, record] = found;
  const { expiryLedgers = 20, pollEveryRounds = 5 } = settingsIn(world.read, 'xahau/config.json');
  const failures = books.payouts.filter(({ failure }) => failure).length;
  const run =
    LEDGERS_TO_PAY + Number(pollEveryRounds) + LEDGERS_TO_FAIL * Math.max(0, failures - 2);
  if (!isCalm(world, run, LEDGERS_TO_RECOVER + Number(expiryLedgers))) return;
  if (xahau.deposits.length > MOST_DEPOSITS_AWAITED) return;

  const journal = books.all<Deposit>('deposits');
  const lost = xahau.deposits.find(
    ({ hash, ledger }) => ledger > record.start.ledger && !journal.has(hash),
  );
  assert(!lost, `The deposit ${lost?.hash} is not in the journal, long after the last fault.`);
  const isHeld = books.state.money.mode === 'paused' || books.all('unexplained').size > 0;
  const isBusy = xahau.payments.some(({ ledger }) => ledger > xahau.ledger - run);
  if (isHeld || isBusy || !xahau.canNodesSign) return;
  const since = books.ledger - run;
  const stuck = books.payouts.find(
    ({ status, ledger }) => ['queued', 'sending'].includes(status) && ledger <= since,
  );
  assert(!stuck, `Payout ${stuck?.id} is still ${stuck?.status}, long after the last fault.`);
}
