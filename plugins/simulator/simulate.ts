import type { SimulateOptions } from './cluster/types.js';
import { MAX_LEDGERS } from './limits.js';
import { readExport } from './rehearsal/exported-state.js';
import { clusterOf, forExportedState } from './rehearsal/setup.js';
import type { Report } from './report.js';
import { definedIn, runScenario, setupOf } from './run-scenario.js';
import { loadScenario } from './scenario/load.js';
import { invalidScenario, parse } from './scenario/parse.js';
import { scenarioSchema, type Round } from './scenario/schema.js';

function checkLength(rounds: readonly Round[]): void {
  const runs = rounds.reduce(
    (sum, { readonly, inputs = [], idle }) =>
      sum + (readonly ? inputs.length : (idle ?? 0) + Number(!idle || inputs.length > 0)),
    0,
  );
  if (runs <= MAX_LEDGERS) return;
  throw invalidScenario(
    `The rounds add up to ${runs} ledgers and read requests, and the limit is ${MAX_LEDGERS}.`,
    'Use skip to let ledgers pass without running them.',
  );
}

export async function simulate(options: SimulateOptions): Promise<Report> {
  const { rounds: givenRounds, scenarioFile, state: givenState, ...rest } = options;
  const state = givenState === undefined ? undefined : readExport(givenState);
  const { scenario: loaded, file } =
    givenRounds && scenarioFile === undefined ? {} : await loadScenario(options);
  const isBorrowed = state && scenarioFile === undefined;
  const scenario = isBorrowed ? forExportedState(loaded ?? { rounds: [{ idle: 2 }] }) : loaded;
  if (!scenario && !givenRounds) return (await import('./search/fuzz.js')).searchBriefly(rest);
  const { rounds } = parse(
    scenarioSchema,
    { ...scenario, ...(givenRounds && { rounds: givenRounds }) },
    'The scenario',
  );
  checkLength(rounds);
  return runScenario({
    ...(state && { ...clusterOf(state), state }),
    ...setupOf(scenario ?? {}),
    ...definedIn(rest),
    rounds,
    scenarioFile: file,
  });
}
