import type { Command } from '../contract.js';
import type { Shape } from '../fields.js';
import type { MoneySettings, MoneyState, MoneyStep } from './types.js';

export type Commands = Record<string, Command>;

export const PAGE_SIZE = 100;

/** Changes nothing. It lets TypeScript infer the fields. */
export function command<Fields extends Shape>(
  definition: Command<MoneyState, MoneySettings, Fields>,
): Command {
  return definition as unknown as Command;
}

/** `settleByHand` keeps settlement from starting. It cannot stop it: a payout may be in flight. */
export function isByHand({ hasSettlement, config, state }: MoneyStep): boolean {
  return !hasSettlement || (config.settleByHand && state.settlement === undefined);
}
