// Running the contract: pause, wind-down, a new admin, and export. None of it can keep money in.
import { ensure } from '../errors.js';
import { matching, optional, publicKey, text } from '../fields.js';
import { MAX_KEY_LENGTH } from '../limits.js';
import { owedBy } from './accounts.js';
import { command, PAGE_SIZE, type Commands } from './command.js';
import type { Books, MoneyState } from './types.js';

/** An hour of 2-second ledgers. Payouts then run for as long before they can be held again. */
const HOLD_LEDGERS = 1800;
const RIGHTS = { adminOnly: true, essential: true };

export function adminOf(
  { money }: Partial<MoneyState>,
  configured: string | undefined,
): string | undefined {
  const handed = money?.admin;
  return handed && handed.replaces === configured ? handed.key : configured;
}

export function arePayoutsHeld({ mode, heldUntil = 0 }: Books, ledger: number): boolean {
  return mode === 'paused' && ledger < heldUntil;
}

function setMode(money: Books, mode: Books['mode']): { mode: string } {
  ensure(money.mode !== 'winding-down', 'winding-down', 'A wind-down is final.');
  money.mode = mode;
  return { mode };
}

export const custodyCommands: Commands = {
  pause: command({
    ...RIGHTS,
    run({ state: { money }, ledger }) {
      const { heldUntil = -HOLD_LEDGERS } = money;
      if (ledger >= heldUntil + HOLD_LEDGERS) money.heldUntil = ledger + HOLD_LEDGERS;
      return { ...setMode(money, 'paused'), heldUntil: money.heldUntil };
    },
  }),

  resume: command({ ...RIGHTS, run: ({ state }) => setMode(state.money, 'open') }),

  'wind-down': command({ ...RIGHTS, run: ({ state }) => setMode(state.money, 'winding-down') }),

  // In two steps, so that a mistyped key cannot leave the contract with no admin.
  'propose-admin': command({
    ...RIGHTS,
    fields: { user: publicKey },
    run({ state: { money }, caller }, { user }) {
      money.nextAdmin = { key: user, by: caller };
      return { nextAdmin: user };
    },
  }),

  'accept-admin': command({
    essential: true,
    run({ state: { money }, caller, config }) {
      const isOffered = money.nextAdmin?.key === caller && money.nextAdmin.by === config.admin;
      ensure(isOffered, 'forbidden', 'The admin has not proposed your key.');
      const isHandedOn = money.admin !== undefined && money.admin.key === config.admin;
      money.admin = { key: caller, replaces: isHandedOn ? money.admin?.replaces : config.admin };
      delete money.nextAdmin;
      return { admin: caller };
    },
  }),

  custody: command({
    readOnly: true,
    run({ state, config, ledger }) {
      const { mode, heldUntil, unclaimed, nextAdmin } = state.money;
      return {
        mode,
        heldUntil: arePayoutsHeld(state.money, ledger) ? heldUntil : undefined,
        admin: config.admin,
        nextAdmin: nextAdmin?.key,
        owed: String(owedBy(state)),
        unclaimed,
      };
    },
  }),

  export: command({
    readOnly: true,
    fields: {
      collection: optional(matching(/^[^~].{0,99}$/, 'the name of a collection')),
      after: optional(text(MAX_KEY_LENGTH)),
    },
    run({ state, store, ledger }, { collection, after }) {
      if (collection === undefined) {
        return { ledger, state, collections: store.names().filter((name) => name[0] !== '~') };
      }
      const rows = store.collection(collection).list({ after, limit: PAGE_SIZE });
      return { ledger, rows, next: rows[PAGE_SIZE - 1]?.[0] };
    },
  }),
};
