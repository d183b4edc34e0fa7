import { createCluster } from './cluster/create-cluster.js';
import { checkNodeNumbers } from './cluster/nodes.js';
import type { SimulateOptions } from './cluster/types.js';
import { MAX_LEDGERS } from './limits.js';
import type { Report } from './report.js';
import { loadScenario } from './scenario/load.js';
import { invalidScenario, parse } from './scenario/parse.js';
import { clusterFields, scenarioSchema, type Round } from './scenario/schema.js';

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
  const { rounds: givenRounds, scenarioFile, onStart, onRound, ...rest } = options;
  const { scenario, file } =
    givenRounds && scenarioFile === undefined ? { scenario: {} } : await loadScenario(options);
  const { rounds } = parse(
    scenarioSchema,
    { ...scenario, ...(givenRounds && { rounds: givenRounds }) },
    'The scenario',
  );
  checkLength(rounds);

  const cluster = await createCluster(
    Object.fromEntries([
      ...Object.entries(scenario).filter(([name]) => name in clusterFields),
      ...Object.entries(rest).filter(([, value]) => value !== undefined),
    ]),
  );
  try {
    for (const round of rounds) checkNodeNumbers(round, cluster.nodes.length);
    onStart?.({ rounds: rounds.length, scenarioFile: file, report: cluster.report() });
    for (const round of rounds) {
      if (cluster.hasStopped) break;
      const result = await cluster.round(round);
      onRound?.(result);
    }
    return { ...cluster.report(), scenarioFile: file };
  } finally {
    await cluster.close();
  }
}
