// Invariants for every contract that keeps books. Each export is one.
import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import type { Message } from '../invariants.js';
import { MAX_RECEIPTS } from '../receipts.js';
import { grossOf, isPaidTo, isUserKey, LastLedger, openBooks, total, type World } from './audit.js';
import type { Deposit, Payout } from './types.js';

export {
  eachDepositIsJournalledOnce,
  eachPayoutBearsItsFees,
  eachPayoutIsPaidOnceToItsPayee,
  settlementGoesOnOnceFaultsStop,
  theAccountCoversAllThatIsOwed,
} from '../xahau/invariants.js';

const LEDGERS_LOOKED_BACK = 50;

const isUnpaid = ({ status }: Payout): boolean => status !== 'paid' && status !== 'returned';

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

/** The other rules pass over a ledger that changed the state's shape. */
export function aMigrationTakesNobodysMoney(world: World): void {
  const [now, was] = [openBooks(world.read), openBooks(world.readBefore)];
  if (!was.state.money || was.state.version === now.state.version) return;
  const { outputs = [] } = world.history.at(-1) ?? {};
  // What a command did in the same ledger cannot be told from what the migration did.
  const isQuiet = ({ data }: Message): boolean =>
    data?.ok !== true || /^(whoami$|release\.)/.test(String(data.cmd));
  if (!outputs.every(isQuiet)) return;
  for (const [owner, drops] of was.balances) {
    const left = total([now.balances.get(owner)]);
    assert(
      !isUserKey(owner) || left >= BigInt(drops),
      `${owner} had ${drops} drops, and has ${left}.`,
    );
  }
  const payouts = new Map(now.payouts.map((payout) => [payout.id, payout]));
  const termsOf = (payout?: Payout): unknown[] =>
    payout ? [payout.destination, payout.tag, grossOf(payout)] : [];
  for (const payout of was.payouts) {
    const isSame = isDeepStrictEqual(termsOf(payouts.get(payout.id)), termsOf(payout));
    assert(isSame, `Payout ${payout.id} is gone, or has other terms.`);
  }
}

export function ownersAloneSpendTheirBalance(world: World): void {
  const { outputs = [] } = world.history.at(-1) ?? {};
  for (const { data } of outputs.filter((output) => output.data?.cmd === 'withdraw')) {
    const code = String(data?.code);
    const isKeptIn = ['forbidden', 'no-admin', 'paused', 'winding-down'].includes(code);
    assert(!isKeptIn, `A withdrawal was refused as "${code}".`);
  }
  const last = new LastLedger(world);
  last.assertAdminSent('assign', 'attest-deposit', 'mark-paid', 'mark-failed', 'release-spare');
  const isExplained = last.sendersOf('explain-outflow').some((user) => last.mayBeAdmin(user));
  const accounts = new Set([...last.was.balances.keys(), ...last.now.balances.keys()]);
  for (const owner of [...accounts].filter(isUserKey)) {
    const theirs = last.done.filter(({ user }) => user === owner);
    const isSpender = isExplained || theirs.length > 0;
    assert(isSpender || last.gainOf(owner) >= 0n, `${owner} lost money, and had sent nothing.`);
    if (theirs.some(({ data }) => data?.cmd !== 'withdraw')) continue;
    for (const payout of last.queuedFrom(owner)) {
      const isAsked = last
        .sentBy(owner, 'withdraw')
        .some(
          ({ destination, drops }) =>
            isPaidTo(payout, destination) && Number(drops) === Number(grossOf(payout)),
        );
      assert(isAsked, `Payout ${payout.id} is not what the owner of the balance asked for.`);
    }
  }
}

function isOwner(last: LastLedger, user: string, payout: Payout): boolean {
  const { from, keeper } = payout;
  if (from.includes(':')) return keeper ? user === keeper : last.speaksFor(user, payout);
  return isUserKey(from) ? user === from : last.mayBeAdmin(user);
}

export function aPayoutStaysItsOwners(world: World): void {
  const last = new LastLedger(world);
  assert(last.now.payouts.length >= last.was.payouts.length, 'A payout is gone from the books.');
  const isByHand = last.now.state.settlement === undefined;
  for (const [now, was] of last.changed<Payout>('payouts')) {
    if (!was) continue;
    const { id, from, status } = now;
    const isAsked = (command: string, mayAdmin: boolean): boolean =>
      last
        .sendersOf(command)
        .some((user) => isOwner(last, user, was) || (mayAdmin && last.mayBeAdmin(user)));
    assert(isUnpaid(was), `Payout ${id} was ${was.status}, and has changed.`);
    assert(grossOf(now) === grossOf(was) && from === was.from, `Payout ${id} has other terms.`);
    const isMoved = now.destination !== was.destination || now.tag !== was.tag;
    assert(!isMoved || isAsked('redirect-payout', isByHand), `Payout ${id} has another payee.`);
    const isRetried = isAsked('retry-payout', true) || isAsked('redirect-payout', isByHand);
    const isAgain = was.status === 'failed' && ['queued', 'sending'].includes(status);
    assert(!isAgain || isRetried, `Payout ${id} failed, and goes again unasked.`);
    if (status !== 'returned' || !last.now.state.money.hasUserAccounts) continue;
    const isPromised = from.includes(':');
    assert(isAsked('return-payout', !isPromised), `Payout ${id} was taken from its owner.`);
    const [owner = from] = isPromised ? last.sendersOf('return-payout') : [];
    if (isUserKey(owner)) last.assertPaid(from, owner, BigInt(now.drops));
  }
}

export function aDepositStaysItsSenders(world: World): void {
  const last = new LastLedger(world);
  const [now, was] = [last.now.all('deposits'), last.was.all('deposits')];
  assert(now.size >= was.size, 'A deposit is gone from the journal.');
  for (const [deposit, before, hash] of last.changed<Deposit>('deposits')) {
    if (!before) continue;
    const isTaken = before.status === 'unclaimed' && deposit.drops === before.drops;
    assert(isTaken, `The deposit ${hash} was ${before.status}, and has changed.`);
    const isSender = (user: string): boolean => last.speaksFor(user, before.from ?? '');
    const isAllowed =
      last.sendersOf('claim-deposit', 'return-deposit').some(isSender) ||
      last.sendersOf('assign', 'return-deposit').some((user) => last.mayBeAdmin(user));
    assert(isAllowed, `The deposit ${hash} was taken by someone other than its sender.`);
  }
}

export function aRepeatedRequestChangesNothing(world: World): void {
  const { inputs = [], outputs = [] } = world.history.at(-1) ?? {};
  const [reply, other] = outputs;
  const sent = inputs.find(({ user }) => user === reply?.user);
  const { seq, requestId } = sent?.data ?? {};
  if (!sent || other || !(seq ?? requestId)) return;
  const recent = world.history.slice(-LEDGERS_LOOKED_BACK, -1);
  const theirs = (messages: Message[]): Message[] =>
    messages.filter(({ user }) => user === sent.user);
  const hasRun = recent.some(
    (ledger) =>
      ledger.inputs.some((input) => isDeepStrictEqual(input, sent)) &&
      theirs(ledger.outputs).every(({ data }) => data?.ok === true),
  );
  if (!hasRun || theirs(recent.flatMap((ledger) => ledger.inputs)).length >= MAX_RECEIPTS) return;
  const last = new LastLedger(world);
  const isSpent = last.gainOf(sent.user) < 0n || last.queuedFrom(sent.user).length > 0;
  assert(!isSpent, `"${String(sent.data?.cmd)}" was sent again, and spent money again.`);
}
