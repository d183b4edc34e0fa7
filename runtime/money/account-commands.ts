// A user's own balance, and deposits that named nobody.
import { ensure } from '../errors.js';
import { check, optional, publicKey } from '../fields.js';
import { address, drops, txHash } from '../money-fields.js';
import { balanceOf, POOL, transfer } from './accounts.js';
import { partyOf } from './address.js';
import { command, PAGE_SIZE, type Commands } from './command.js';
import { claimTag, depositsOf, getDeposit, lostAndFound } from './deposits.js';
import { speaksFor, takeUnclaimed } from './deposits.js';
import { limitPayoutsFrom, requirePayable } from './limits.js';
import { queuePayout } from './payouts.js';
import type { MoneyCall } from './types.js';

function requireSender({ state, caller }: MoneyCall, hash: string): void {
  const { from } = getDeposit(state, hash);
  ensure(from, 'wrong-status', 'That payment has no known sender.');
  ensure(
    speaksFor(state, caller, from),
    'forbidden',
    `Only its sender may do this. Pay this contract from ${partyOf(from)} with the memo "link ${caller}".`,
  );
}

export const journalCommands: Commands = {
  deposits: command({
    readOnly: true,
    fields: { txHash: optional(txHash), after: optional(txHash) },
    run: ({ state }, { txHash: prefix, after }) => ({
      deposits: depositsOf(state)
        .list({ prefix, after, limit: PAGE_SIZE })
        .map(([hash, deposit]) => ({ txHash: hash, ...deposit })),
    }),
  }),
};

export const accountCommands: Commands = {
  'deposit-tag': command({ run: ({ state, caller }) => ({ tag: claimTag(state, caller) }) }),

  balance: command({
    readOnly: true,
    run: ({ state, caller }) => ({ balance: String(balanceOf(state, caller)) }),
  }),

  withdraw: command({
    essential: true,
    fields: { destination: address, drops },
    run(call, { destination, drops: amount }) {
      requirePayable(call, destination, amount);
      limitPayoutsFrom(call, call.caller);
      return { payout: queuePayout(call, { from: call.caller, to: destination, drops: amount }) };
    },
  }),

  'claim-deposit': command({
    essential: true,
    fields: { txHash },
    run(call, fields) {
      const { state, caller } = call;
      requireSender(call, fields.txHash);
      const claimed = takeUnclaimed(state, fields.txHash, 'claimed');
      transfer(state, lostAndFound(state), caller, claimed.drops);
      return { claimed: String(claimed.drops), balance: String(balanceOf(state, caller)) };
    },
  }),

  // Not open to all: an exchange may not credit what comes back to the address that it paid from.
  'return-deposit': command({
    essential: true,
    fields: { txHash },
    run(call, fields) {
      const { state, caller, config } = call;
      if (caller !== config.admin) requireSender(call, fields.txHash);
      const { from: to, drops: amount } = takeUnclaimed(state, fields.txHash, 'returned');
      const from = `deposit:${fields.txHash}`;
      transfer(state, lostAndFound(state), from, amount);
      return { payout: queuePayout(call, { from, to, drops: amount }) };
    },
  }),
};

export const poolCommands: Commands = {
  assign: command({
    adminOnly: true,
    essential: true,
    fields: { user: publicKey, drops, txHash: optional(txHash) },
    run({ state }, { user, drops: amount, txHash: hash }) {
      if (hash) {
        const { drops: whole } = takeUnclaimed(state, hash, 'claimed');
        check(amount === whole, 'drops', `${whole}, the whole of that payment`);
      }
      transfer(state, POOL, user, amount);
      ensure(
        balanceOf(state, POOL) >= BigInt(state.money.unclaimed),
        'insufficient-funds',
        'That money came in a payment that its sender can still claim. Name it with "txHash".',
      );
      return { user, balance: String(balanceOf(state, user)) };
    },
  }),
};
