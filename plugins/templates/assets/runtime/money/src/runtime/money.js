// The books, in `state.money`. Money enters by creditDeposit, moves between accounts, and leaves
// through the payout queue. An account is a user's public key, or a name such as "escrow:1".
// Amounts are BigInt in code and decimal strings in the state.
const { decodeAddress } = require('./address');
const { ensure } = require('./errors');
const { isPublicKey, own } = require('./fields');
const moneyFields = require('./money-fields');

/** Holds the deposits that name no user. */
const POOL = 'pool';
/** Holds the payout fees. Nothing pays out of it: it stays on Xahau, to cover network fees. */
const FEES = 'fees';
const MAX_ACCOUNTS = 20_000;
const MAX_PAYOUTS = 5000;
const MAX_PAYOUTS_PER_ACCOUNT = 25;
const MAX_HISTORY = 100;

function createBooks({ hasUserAccounts }) {
  return {
    hasUserAccounts,
    received: '0',
    paid: '0',
    balances: {},
    tags: {},
    attested: {},
    nextPayoutId: 1,
    payouts: [],
    history: [],
  };
}

const sum = (amounts) => amounts.reduce((total, amount) => total + BigInt(amount), 0n);

function totalsOf({ money }) {
  return {
    received: money.received,
    held: String(sum(Object.values(money.balances))),
    queued: String(sum(money.payouts.map((payout) => payout.drops))),
    paid: money.paid,
  };
}

/** Runs after every change, so a bug that would make or lose money is undone and never saved. */
function checkBooks(state) {
  const { received, held, queued, paid } = totalsOf(state);
  if (BigInt(received) !== sum([held, queued, paid])) throw new Error('The books do not balance.');
}

function balanceOf(state, account) {
  return BigInt(own(state.money.balances, account) ?? 0);
}

function credit(state, account, drops) {
  const balance = balanceOf(state, account) + drops;
  if (balance === 0n) delete state.money.balances[account];
  else state.money.balances[account] = String(balance);
}

function debit(state, account, drops) {
  if (drops < 0n) throw new Error('An amount cannot be negative.');
  const balance = balanceOf(state, account);
  ensure(
    balance >= drops,
    'insufficient-funds',
    `This needs ${drops} drops, and ${isPublicKey(account) ? 'your balance' : account} has ` +
      `${balance}. Credit comes only from an attested payment: see "Money" in the README.`,
  );
  credit(state, account, -drops);
}

function transfer(state, from, to, drops) {
  debit(state, from, drops);
  credit(state, to, drops);
}

// The money has arrived already and cannot be refused, so what has no room goes to the pool.
function accountOfDeposit({ money }, { tag, user }) {
  if (!money.hasUserAccounts) return POOL;
  if (Object.hasOwn(money.tags, tag)) return money.tags[tag];
  if (!isPublicKey(user)) return POOL;
  const { balances } = money;
  return Object.hasOwn(balances, user) || Object.keys(balances).length < MAX_ACCOUNTS ? user : POOL;
}

/**
 * Gives the account credited, or undefined if the admin has attested this payment already.
 * Settlement passes each place in the ledger once, so it adds nothing to the list of hashes.
 */
function creditDeposit(state, { txHash, drops, tag, user }) {
  if (Object.hasOwn(state.money.attested, moneyFields.txHash(txHash, 'txHash'))) return undefined;
  const amount = moneyFields.drops(String(drops), 'drops');
  const account = accountOfDeposit(state, { tag, user });
  state.money.received = String(BigInt(state.money.received) + amount);
  credit(state, account, amount);
  return account;
}

function attestDeposit(state, payment) {
  const account = creditDeposit(state, payment);
  ensure(account, 'duplicate', 'That payment has been counted already.');
  state.money.attested[payment.txHash] = 1;
  return account;
}

/** `settleByHand` keeps settlement from starting. It cannot stop it: a payout may be in flight. */
function isSettlementPaused({ config, state }) {
  return config.settleByHand && state.settlement === undefined;
}

// Failed payouts never leave by themselves. If they counted, anyone could close the queue for good.
function hasRoomInQueue({ money }) {
  return money.payouts.filter(({ status }) => status !== 'failed').length < MAX_PAYOUTS;
}

function requireRoomInQueue(state) {
  ensure(hasRoomInQueue(state), 'limit', 'The payout queue is full. Try again later.');
}

/**
 * Gives the payout as replies show it. `owner` is the account that a failed one returns to. One
 * that `isPromised` passes a full queue: call requireRoomInQueue when you make the promise.
 */
function queuePayout({ state, config, ledger }, { from, to, drops, owner = from, isPromised }) {
  const target = decodeAddress(to);
  if (!target || drops === 0n) throw new Error('A payout needs an address and an amount.');
  ensure(drops <= moneyFields.MAX_DROPS, 'limit', 'That is more than one payment can carry.');
  if (!isPromised) requireRoomInQueue(state);
  debit(state, from, drops);
  // A last instalment may be smaller than the fee, and a payment needs at least one drop.
  const fee = drops > config.payoutFeeDrops ? config.payoutFeeDrops : drops - 1n;
  credit(state, FEES, fee);
  const payout = { id: state.money.nextPayoutId, ...target, drops: String(drops - fee) };
  if (fee > 0n) payout.fee = String(fee);
  state.money.nextPayoutId += 1;
  state.money.payouts.push({ ...payout, status: 'queued', attempt: 1, from, owner, ledger });
  return payout;
}

/** Pays an address through the queue, or credits a public key at once. Gives the payout, if any. */
function pay(call, payment) {
  if (!isPublicKey(payment.to)) return queuePayout(call, payment);
  transfer(call.state, payment.from, payment.to, payment.drops);
  return undefined;
}

/** Each payout costs the cluster a network fee, so nobody may ask for dust. */
function refuseDust({ config }, drops) {
  const least = config.minPayoutDrops;
  ensure(drops >= least, 'too-small', `The smallest payout is ${least} drops.`);
}

function isUnderPayoutLimit({ money }, account) {
  return money.payouts.filter(({ from }) => from === account).length < MAX_PAYOUTS_PER_ACCOUNT;
}

function canQueueFrom(state, account) {
  return hasRoomInQueue(state) && isUnderPayoutLimit(state, account);
}

/** Keeps one account from filling the queue. */
function limitPayoutsFrom({ state }, account) {
  ensure(
    isUnderPayoutLimit(state, account),
    'limit',
    `${MAX_PAYOUTS_PER_ACCOUNT} earlier payouts are still unpaid. Try again once they settle.`,
  );
}

function getPayout(state, id, statuses) {
  const payout = state.money.payouts.find((candidate) => candidate.id === id);
  ensure(payout, 'not-found', `There is no unpaid payout ${id}.`);
  ensure(statuses.includes(payout.status), 'wrong-status', `Payout ${id} is ${payout.status}.`);
  return payout;
}

function archive({ money }, payout, outcome) {
  money.payouts = money.payouts.filter(({ id }) => id !== payout.id);
  money.history = [...money.history, { ...payout, ...outcome }].slice(-MAX_HISTORY);
}

function markSending(state, id) {
  getPayout(state, id, ['queued']).status = 'sending';
}

function markQueued(state, id) {
  getPayout(state, id, ['sending']).status = 'queued';
}

/** Moves the payout that is being sent to the back of the queue. */
function deferPayout({ money }, id) {
  const payout = getPayout({ money }, id, ['sending']);
  payout.status = 'queued';
  money.payouts = [...money.payouts.filter((other) => other.id !== id), payout];
}

function markPaid(state, id, { txHash }) {
  const payout = getPayout(state, id, ['queued', 'sending']);
  state.money.paid = String(sum([state.money.paid, payout.drops]));
  archive(state, payout, { status: 'paid', txHash });
}

/**
 * Gives the new status. The money stays reserved until the payout is retried or returned. But past
 * the queue's limit a withdrawal returns at once, so that failures cannot pile up without end.
 */
function markFailed(state, id, failure) {
  const payout = getPayout(state, id, ['queued', 'sending']);
  Object.assign(payout, { status: 'failed', failure });
  if (!isPublicKey(payout.from) || state.money.payouts.length <= MAX_PAYOUTS) return 'failed';
  returnPayout(state, id);
  return 'returned';
}

function retryPayout(state, id) {
  const payout = getPayout(state, id, ['failed']);
  Object.assign(payout, { status: 'queued', attempt: payout.attempt + 1, failure: undefined });
}

/** Whether the payout is `user`'s own withdrawal, in which nobody else has a stake. */
function isWithdrawalOf({ money }, id, user) {
  return money.payouts.some((payout) => payout.id === id && payout.from === user);
}

function returnPayout(state, id) {
  const payout = getPayout(state, id, ['failed']);
  credit(state, payout.owner, BigInt(payout.drops));
  archive(state, payout, { status: 'returned' });
  return payout.owner;
}

module.exports = {
  attestDeposit,
  balanceOf,
  canQueueFrom,
  checkBooks,
  createBooks,
  creditDeposit,
  deferPayout,
  FEES,
  isSettlementPaused,
  isWithdrawalOf,
  limitPayoutsFrom,
  markFailed,
  markPaid,
  markQueued,
  markSending,
  pay,
  POOL,
  queuePayout,
  refuseDust,
  requireRoomInQueue,
  retryPayout,
  returnPayout,
  sum,
  totalsOf,
  transfer,
};
