// What people do when the account on Xahau and the books differ.
import { requireAdmin } from '../config.js';
import { ensure } from '../errors.js';
import { check, id, isPublicKey, matching, optional } from '../fields.js';
import { drops, txHash } from '../money-fields.js';
import { addTo, balanceOf, credit, debit, FEES, owedBy, POOL, sum } from '../money/accounts.js';
import { command, type Commands } from '../money/command.js';
import { lostAndFound } from '../money/deposits.js';
import { explain, unexplainedOf } from '../money/outflows.js';
import { amountAfter, chargeFee, markPaid, markPartlyPaid } from '../money/payouts.js';
import { getPayout } from '../money/queue.js';
import type { MoneyState, Outflow } from '../money/types.js';
import { RESERVE } from './events.js';
import type { SettledState } from './types.js';

const SPARE = 'spare';

/** What the account holds beyond its reserve and all that it owes. */
export function spareOf(state: SettledState): bigint {
  const { root, objects = 0 } = state.settlement ?? {};
  const reserve = RESERVE.base + RESERVE.perObject * BigInt(objects);
  return BigInt(root?.balance ?? 0) - reserve - owedBy(state);
}

function bookToPayout(state: MoneyState, payoutId: number, hash: string, sent: Outflow): void {
  const payout = getPayout(state, payoutId, ['queued', 'failed']);
  const [amount, fee] = [BigInt(sent.drops), BigInt(sent.fee)];
  // One that the cluster sent before a restore was net of its fee.
  if (sent.isMultisigned && amount <= amountAfter(state, payout, fee))
    chargeFee(state, payout, fee);
  if (amount < BigInt(payout.drops)) markPartlyPaid(state, payout, amount);
  else markPaid(state, payout, hash);
}

function bookToAccount(state: MoneyState, account: string, sent: Outflow): void {
  const amount = BigInt(sent.drops);
  debit(state, account, amount);
  addTo(state, 'paid', amount);
  // Its owner bears the fee too, as far as they can.
  const [fee, left] = [BigInt(sent.fee), balanceOf(state, account)];
  const borne = fee < left ? fee : left;
  debit(state, account, borne);
  credit(state, FEES, borne);
  const isKept = balanceOf(state, lostAndFound(state)) >= BigInt(state.money.unclaimed);
  ensure(isKept, 'insufficient-funds', 'That money is in payments that senders can still claim.');
}

export const settlementCommands: Commands = {
  'explain-outflow': command({
    essential: true,
    fields: {
      txHash,
      id: optional(id),
      account: optional(matching(/^[\w-]{1,66}$/, 'a public key, "spare", "pool" or the like')),
    },
    run(call, { txHash: hash, id: payoutId, account: given }) {
      const { state, caller } = call;
      const account = isPublicKey(given) ? given?.toLowerCase() : given;
      check((payoutId === undefined) !== (account === undefined), 'id', 'given, or else "account"');
      check(account !== FEES, 'account', `another than "${FEES}"`);
      if (account !== caller) requireAdmin(call);
      const sent = unexplainedOf(state).get(hash);
      ensure(sent, 'not-found', 'No unexplained payment has that hash. Read "settlement".');

      if (payoutId !== undefined) bookToPayout(state, payoutId, hash, sent);
      else if (account !== undefined && account !== SPARE) bookToAccount(state, account, sent);
      explain(state, hash, { ...sent, payoutId, account, explainedBy: caller });
      const open = unexplainedOf(state).list();
      const short = -spareOf(state as SettledState) - sum(open.map(([, each]) => each.drops));
      ensure(
        account !== SPARE || short <= 0n,
        'insufficient-funds',
        `The account would be ${short} drops short of what it owes. Pay that in, and send add-spare.`,
      );
      return { explained: hash, unexplained: open.length };
    },
  }),

  'add-spare': command({
    essential: true,
    fields: { drops },
    run({ state, caller }, { drops: amount }) {
      debit(state, caller, amount);
      credit(state, FEES, amount);
      return { spare: String(spareOf(state as SettledState)) };
    },
  }),

  'release-spare': command({
    adminOnly: true,
    essential: true,
    fields: { drops },
    run({ state }, { drops: amount }) {
      const spare = spareOf(state as SettledState);
      ensure(amount <= spare, 'insufficient-funds', `The account has ${spare} drops to spare.`);
      addTo(state, 'received', amount);
      credit(state, POOL, amount);
      state.money.released = String(sum([state.money.released, amount]));
      return { pool: String(balanceOf(state, POOL)) };
    },
  }),
};
