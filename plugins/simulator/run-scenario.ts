import { SimulatedCluster } from './cluster/cluster.js';
import { checkNodeNumbers } from './cluster/nodes.js';
import type { SimulateOptions } from './cluster/types.js';
import type { ExportedState } from './rehearsal/exported-state.js';
import type { Report } from './report.js';
import { clusterFields, type ClusterSetup, type Round } from './scenario/schema.js';

export const definedIn = <Value extends object>(value: Value): Value =>
  Object.fromEntries(Object.entries(value).filter(([, each]) => each !== undefined)) as Value;

/** The fields that a scenario file can hold, apart from its rounds. */
export const setupOf = (value: object): ClusterSetup =>
  Object.fromEntries(Object.entries(definedIn(value)).filter(([name]) => name in clusterFields));

interface ScenarioOptions extends Omit<SimulateOptions, 'state'> {
  rounds: Round[];
  state?: ExportedState;
}

/** Runs rounds on a cluster of its own. */
export async function runScenario(options: ScenarioOptions): Promise<Report> {
  const { rounds: given, state, scenarioFile, onStart, onRound, checker, ...rest } = options;
  const cluster = await SimulatedCluster.start(rest, state);
  const rounds = cluster.rehearsal ? [cluster.rehearsal.firstRound, ...given] : given;
  try {
    for (const round of rounds) checkNodeNumbers(round, cluster.nodes.length);
    onStart?.({ rounds: rounds.length, scenarioFile, report: cluster.report() });
    for (const round of rounds) {
      if (cluster.hasStopped || cluster.review()?.report.migration === 'failed') break;
      const result = await cluster.round(round);
      onRound?.(result);
    }
    if (checker) await cluster.consult(checker);
    return definedIn({ ...cluster.report(), scenarioFile });
  } catch (error) {
    rest.signal?.throwIfAborted();
    throw error;
  } finally {
    await cluster.close();
  }
}
