// Settles a contract's deposits and payouts on Xahau, through witness reports.
import type { Extension, Witness } from '../contract.js';
import { isByHand, PAGE_SIZE } from '../money/command.js';
import { unexplainedOf } from '../money/outflows.js';
import type { MoneySettings, Terms } from '../money/types.js';
import { settlementCommands, spareOf } from './commands.js';
import { ask, decide, KIND } from './decide.js';
import { recordOf } from './record.js';
import { checkSettings, distinctServers, type Settings } from './settings.js';
import { signingKey } from './signing.js';
import type { Question, SettledState, SettledStep, Settlement } from './types.js';

const TIME_TO_SIGN_MS = 2000;

function termsOf({ account, maxFeeDrops, maxPayoutDrops, onlyPayee }: Settings): Terms {
  return {
    account,
    maxFeeDrops: String(maxFeeDrops),
    maxPayoutDrops: maxPayoutDrops?.toString(),
    onlyPayee: onlyPayee ?? undefined,
  };
}

function openRecord({ state, config }: SettledStep, settings: Settings): Settlement {
  checkSettings(settings, config.admin);
  state.money.terms = termsOf(settings);
  state.settlement = recordOf(state, settings);
  return state.settlement;
}

function problemOf({ phase, foreignPayment }: Settlement, unexplained: number): string | undefined {
  if (phase === 'refused') {
    return `Another deployment has paid from this account (${foreignPayment}), so nothing is settled. Deploy afresh with its books as import.json, or use a new account.`;
  }
  if (phase === 'checking') {
    return "The account's history has not been read yet. If the servers do not go back to its first transaction, add ones that do, or set startLedger.";
  }
  if (unexplained === 0) return undefined;
  return 'Money has left the account that the books do not show. Payouts wait for explain-outflow.';
}

function describe({ state, config }: SettledStep, settings: Settings): object {
  checkSettings(settings, config.admin);
  const record = recordOf(state, settings);
  const { account, networkId, height, inFlight, openingDrops, phase, root } = record;
  const unexplained = unexplainedOf(state).list({ limit: PAGE_SIZE });
  return {
    account,
    networkId,
    ledger: height,
    inFlight,
    servers: distinctServers(settings).length,
    openingDrops,
    spare: phase === 'running' && root ? String(spareOf(state)) : undefined,
    unexplained: unexplained.map(([txHash, outflow]) => ({ txHash, ...outflow })),
    problem: problemOf(record, unexplained.length),
  };
}

/** The item for src/hooks.js. `settings` is the content of xahau/config.json. */
export function createSettlement(settings: Settings): Extension<SettledState, MoneySettings> {
  const witness: Witness<SettledState, MoneySettings, Question> = {
    timeoutMs: () => 2 * settings.serverTimeoutMs + TIME_TO_SIGN_MS,
    isDue: ({ data, ledger: opened }, ledger) =>
      data.priced.length > 0 || ledger === opened || ledger % settings.pollEveryRounds === 0,
    async observe({ data }, node) {
      const { observe } = await import('./observe.js');
      return observe(data, node, settings);
    },
    decide(step, { data }, tally) {
      const record = openRecord(step, settings);
      const isCurrent = JSON.stringify(data.cursor) === JSON.stringify(record.cursor);
      return !isCurrent || decide(step, record, data, tally, settings);
    },
  };
  return {
    name: 'xahau',
    settlesMoney: true,
    commands: settlementCommands as unknown as Extension<SettledState, MoneySettings>['commands'],
    witnesses: { [KIND]: witness },
    beforeInputs(step) {
      if (!isByHand(step)) openRecord(step, settings);
    },
    afterInputs(step) {
      if (!isByHand(step)) ask(step, openRecord(step, settings));
    },
    queries: {
      signer({ node, config }) {
        checkSettings(settings, config.admin);
        return { node: node.publicKey, signer: signingKey(node.privateKey, settings).address };
      },
      settlement: (call) => describe(call, settings),
    },
  };
}
