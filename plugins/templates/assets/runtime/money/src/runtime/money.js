// The books, in `state.money`. Money enters by creditDeposit, moves between accounts, and leaves
// through the payout queue. An account is a user's public key, or a name such as "escrow:1".
// Amounts are BigInt in code and decimal strings in the state.
const { decodeAddress } = require('./address');
const { ensure } = require('./errors');
const { isPublicKey, own } = require('./fields');
const moneyFields = require('./money-fields');

/** Holds the deposits that name no user. */
const POOL = 'pool';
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
    deposits: {},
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

function hasDeposit(state, txHash) {
  return Object.hasOwn(state.money.deposits, moneyFields.txHash(txHash, 'txHash'));
}

function accountOfDeposit({ money }, { tag, user }) {
  if (!money.hasUserAccounts) return POOL;
  return own(money.tags, tag) ?? (isPublicKey(user) ? user.trim().toLowerCase() : POOL);
}

/** Counts a payment once. The money has arrived already, so there is no limit to refuse it by. */
function creditDeposit(state, { txHash, drops, tag, user }) {
  if (hasDeposit(state, txHash)) return { credited: false };
  const amount = moneyFields.drops(String(drops), 'drops');
  const account = accountOfDeposit(state, { tag, user });
  state.money.deposits[moneyFields.txHash(txHash, 'txHash')] = 1;
  state.money.received = String(BigInt(state.money.received) + amount);
  credit(state, account, amount);
  return { credited: true, account };
}

function hasRoomInQueue({ money }) {
  return money.payouts.length < MAX_PAYOUTS;
}

/** Gives the payout as replies show it. `owner` is the account that a failed one returns to. */
function queuePayout({ state, ledger }, { from, to, drops, owner = from }) {
  const target = decodeAddress(to);
  if (!target || drops === 0n) throw new Error('A payout needs an address and an amount.');
  ensure(drops <= moneyFields.MAX_DROPS, 'limit', 'That is more than one payment can carry.');
  ensure(hasRoomInQueue(state), 'limit', 'The payout queue is full. Try again later.');
  debit(state, from, drops);
  const payout = { id: state.money.nextPayoutId, ...target, drops: String(drops) };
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

function markPaid(state, id, { txHash }) {
  const payout = getPayout(state, id, ['queued', 'sending']);
  state.money.paid = String(sum([state.money.paid, payout.drops]));
  archive(state, payout, { status: 'paid', txHash });
}

/** The money stays reserved until the payout is retried or returned. */
function markFailed(state, id, failure) {
  Object.assign(getPayout(state, id, ['queued', 'sending']), { status: 'failed', failure });
}

function retryPayout(state, id) {
  const payout = getPayout(state, id, ['failed']);
  Object.assign(payout, { status: 'queued', attempt: payout.attempt + 1, failure: undefined });
}

function returnPayout(state, id) {
  const payout = getPayout(state, id, ['failed']);
  credit(state, payout.owner, BigInt(payout.drops));
  archive(state, payout, { status: 'returned' });
  return payout.owner;
}

module.exports = {
  balanceOf,
  canQueueFrom,
  checkBooks,
  createBooks,
  creditDeposit,
  limitPayoutsFrom,
  markFailed,
  markPaid,
  markQueued,
  markSending,
  pay,
  POOL,
  queuePayout,
  refuseDust,
  retryPayout,
  returnPayout,
  sum,
  totalsOf,
  transfer,
};
