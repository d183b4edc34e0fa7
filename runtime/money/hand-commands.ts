// The admin stands in for Xahau, while no settlement does that job.
import { ensure } from '../errors.js';
import { id, optional, publicKey, text } from '../fields.js';
import { destinationTag, drops, txHash } from '../money-fields.js';
import { balanceOf } from './accounts.js';
import { command, isByHand, type Commands } from './command.js';
import { creditDeposit } from './deposits.js';
import { explain } from './outflows.js';
import { markFailed, markPaid } from './payouts.js';
import { getPayout } from './queue.js';
import type { MoneyState, MoneyStep } from './types.js';

const RIGHTS = { adminOnly: true, essential: true };

function handState(step: MoneyStep): MoneyState {
  ensure(
    isByHand(step),
    'forbidden',
    'Settlement is installed, and does this itself. To try the contract without Xahau, ' +
      'start it with "settleByHand": true in config.override.json.',
  );
  return step.state;
}

export const handCommands: Commands = {
  'attest-deposit': command({
    ...RIGHTS,
    fields: {
      txHash,
      drops,
      tag: optional(destinationTag),
      user: optional(publicKey),
    },
    run(call, inflow) {
      const account = creditDeposit(handState(call), inflow);
      ensure(account, 'duplicate', 'That payment has been counted already.');
      return { credited: true, account, balance: String(balanceOf(call.state, account)) };
    },
  }),

  'mark-paid': command({
    ...RIGHTS,
    fields: { id, txHash },
    run(call, fields) {
      const payout = getPayout(handState(call), fields.id, ['queued']);
      const { id: payoutId, destination, tag, drops } = payout;
      markPaid(call.state, payout, fields.txHash);
      explain(call.state, fields.txHash, { destination, tag, drops, fee: '0', payoutId });
      return { status: 'paid' };
    },
  }),

  'mark-failed': command({
    ...RIGHTS,
    fields: { id, reason: text(100) },
    run(call, fields) {
      const payout = getPayout(handState(call), fields.id, ['queued']);
      markFailed(call.state, payout, fields.reason);
      return { status: payout.status };
    },
  }),
};
