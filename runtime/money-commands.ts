import type { Config, Contract, Json } from './contract.js';
import { boolean, check, integer, optional, type Reader } from './fields.js';
import { drops } from './money-fields.js';
import { accountCommands, journalCommands, poolCommands } from './money/account-commands.js';
import { checkBooks, createBooks } from './money/accounts.js';
import { PAGE_SIZE } from './money/command.js';
import { adminOf, arePayoutsHeld, custodyCommands } from './money/custody-commands.js';
import { handCommands } from './money/hand-commands.js';
import { payoutCommands } from './money/payout-commands.js';
import type { MoneySettings, MoneyState } from './money/types.js';
import { upgradeBooks } from './money/upgrade.js';

const MAX_PAYOUT_FEE = 100_000_000;

type MoneySettingFields = { [Name in keyof MoneySettings]: Reader<MoneySettings[Name]> };

const SETTINGS: MoneySettingFields = {
  minPayoutDrops: optional(drops, 1n),
  payoutFeeDrops: optional((value, name) => BigInt(integer(0, MAX_PAYOUT_FEE)(value, name)), 0n),
  settleByHand: optional(boolean, false),
};

export interface MoneyOptions {
  /** Without them, every deposit goes to the pool. */
  hasUserAccounts?: boolean;
  /** Only the contract's own rules spend the pool: the admin cannot. */
  ownsPool?: boolean;
}

const withBooks = (state: Json): MoneyState => state as unknown as MoneyState;

export function pageOf<Row extends { id: number }>(rows: Row[], fromId: number): Row[] {
  return rows
    .filter((row) => row.id >= fromId)
    .sort((a, b) => a.id - b.id)
    .slice(0, PAGE_SIZE);
}

type Parts<State, SettingFields, Fields, Db> = Omit<
  Contract<NoInfer<State> & MoneyState, NoInfer<SettingFields> & MoneySettingFields, Fields, Db>,
  'initialState' | 'settings'
> & { initialState(): State; settings?: SettingFields };

/** Adds the books and their commands to a contract. */
export function withMoney<State, SettingFields, Fields, Db>(
  parts: Parts<State, SettingFields, Fields, Db>,
  options: MoneyOptions = {},
): Contract {
  const contract = parts as unknown as Contract;
  const { hasUserAccounts = true, ownsPool = false } = options;
  return {
    ...contract,
    settings: { ...SETTINGS, ...(contract.settings as object) },
    checkConfig(config) {
      const { minPayoutDrops, payoutFeeDrops } = config as Config<MoneySettings>;
      check(minPayoutDrops > payoutFeeDrops, 'minPayoutDrops', 'more than "payoutFeeDrops"');
      contract.checkConfig?.(config);
    },
    initialState: () => ({
      ...contract.initialState(),
      money: createBooks({ hasUserAccounts, ownsPool }),
    }),
    onLoad(step) {
      if (step.state.money) upgradeBooks(withBooks(step.state), ownsPool);
      contract.onLoad?.(step);
    },
    adminOf: (state, configured) => adminOf(withBooks(state), configured),
    keepsUsersIn: (state, ledger) =>
      arePayoutsHeld(withBooks(state).money, ledger) ||
      contract.keepsUsersIn?.(state, ledger) === true,
    checkState(state, store) {
      checkBooks(withBooks(state));
      contract.checkState?.(state, store);
    },
    commands: {
      // A contract may have its own command by one of these names, but not by one that moves money.
      ...custodyCommands,
      ...journalCommands,
      ...contract.commands,
      ...(hasUserAccounts ? accountCommands : {}),
      ...(ownsPool ? {} : poolCommands),
      ...handCommands,
      ...payoutCommands,
    },
  };
}
