// Reading payouts, and what their owners can do about one that failed.
import { ensure } from '../errors.js';
import { id, isPublicKey, optional } from '../fields.js';
import { address } from '../money-fields.js';
import { numberKey } from '../storage/store.js';
import { balanceOf, FEES, POOL, totalsOf } from './accounts.js';
import { decodeAddress, partyOf } from './address.js';
import { command, isByHand, PAGE_SIZE, type Commands } from './command.js';
import { linksOf } from './deposits.js';
import { isPayees, retryPayout, returnPayout } from './payouts.js';
import { countUnpaid, getPayout, isUnpaid, payoutsOf, unpaidFrom } from './queue.js';
import type { MoneyCall, Payout } from './types.js';

/** The key that may say where the money goes. The contract's own accounts are the admin's care. */
function ownerOf({ state, config }: MoneyCall, payout: Payout): string | undefined {
  if (isPayees(payout)) return payout.keeper ?? linksOf(state).get(partyOf(payout));
  return isPublicKey(payout.from) ? payout.from : config.admin;
}

function getFailed(call: MoneyCall, payoutId: number, mayAdmin: boolean): Payout {
  const { state, caller, config } = call;
  const payout = getPayout(state, payoutId);
  ensure(
    caller === ownerOf(call, payout) || (mayAdmin && caller === config.admin),
    'forbidden',
    isPayees(payout)
      ? `This is its payee's. To speak for ${partyOf(payout)}, pay this contract from there with the memo "link ${caller}".`
      : 'Only the owner of this payout may do this.',
  );
  return getPayout(state, payoutId, ['failed']);
}

export const payoutCommands: Commands = {
  'retry-payout': command({
    essential: true,
    fields: { id },
    run(call, fields) {
      retryPayout(call.state, getFailed(call, fields.id, true));
      return { status: 'queued' };
    },
  }),

  'redirect-payout': command({
    essential: true,
    fields: { id, destination: address },
    run(call, fields) {
      // By hand the admin holds all the money, and is the only one who can hear from a payee.
      const payout = getFailed(call, fields.id, isByHand(call));
      // Or a second failure would give it to whoever speaks for the new address.
      if (isPayees(payout) && !isByHand(call)) payout.keeper = call.caller;
      Object.assign(payout, { tag: undefined }, decodeAddress(fields.destination));
      retryPayout(call.state, payout);
      return { status: 'queued', destination: payout.destination, tag: payout.tag };
    },
  }),

  'return-payout': command({
    essential: true,
    fields: { id },
    run(call, fields) {
      const payout = getFailed(call, fields.id, !isPayees(getPayout(call.state, fields.id)));
      const account = isPayees(payout) ? call.caller : payout.from;
      returnPayout(call.state, payout, account);
      return { status: 'returned', account };
    },
  }),

  payouts: command({
    readOnly: true,
    fields: { fromId: optional(id) },
    run({ state }, { fromId }) {
      const unpaid = countUnpaid(state);
      const limit = PAGE_SIZE + Math.min(unpaid, PAGE_SIZE);
      const after = numberKey(Math.max(0, (fromId ?? state.money.nextPayoutId - limit) - 1));
      const rows = payoutsOf(state).list({ after, limit });
      const ended = rows.map(([, payout]) => payout).filter((payout) => !isUnpaid(payout));
      return {
        unpaid,
        payouts: unpaidFrom(state, fromId ?? 1, PAGE_SIZE),
        history: fromId ? ended.slice(0, PAGE_SIZE) : ended.slice(-PAGE_SIZE),
      };
    },
  }),

  books: command({
    readOnly: true,
    run: ({ state }) => ({
      ...totalsOf(state),
      pool: String(balanceOf(state, POOL)),
      fees: String(balanceOf(state, FEES)),
    }),
  }),
};
