import { definePlugin, z } from '../../core/index.js';
import { devCommand } from './commands/dev.js';
import { fuzzCommand } from './commands/fuzz.js';
import { simulateCommand } from './commands/simulate.js';
import { SimulatorError } from './errors.js';
import type { Cluster, ClusterOptions, FuzzOptions, SimulateOptions } from './cluster/types.js';
import type { DevCluster, DevOptions } from './dev/types.js';
import type { Report } from './report.js';
import { scenarioSchema } from './scenario/schema.js';
import type { FuzzReport } from './search/schema.js';
import { SETTINGS } from './settings.js';
import { fuzzContract } from './tools/fuzz-contract.js';
import { simulateCluster } from './tools/simulate-cluster.js';
import { turnsService } from './turns.js';

export type { Cluster, ClusterOptions, FuzzOptions, SimulateOptions } from './cluster/types.js';
export type { DevCluster, DevOptions } from './dev/types.js';
export type { DevEvent, DevView, LedgerView } from './dev/view.js';
export type { Report, RoundReport } from './report.js';
export { userKey } from './scenario/keys.js';
export type { Round, Scenario } from './scenario/schema.js';
export type { FuzzReport } from './search/schema.js';

/** Starts a cluster to drive round by round. Close it when done. */
export async function createCluster(options: ClusterOptions): Promise<Cluster> {
  return (await import('./cluster/cluster.js')).SimulatedCluster.start(options);
}

/** Runs a whole scenario on a cluster of its own. */
export async function simulate(options: SimulateOptions): Promise<Report> {
  return (await import('./simulate.js')).simulate(options);
}

/** Searches for inputs that fork the contract or break its invariants. */
export async function fuzz(options: FuzzOptions): Promise<FuzzReport> {
  return (await import('./search/fuzz.js')).fuzz(options);
}

/** Starts a living cluster, with a user port for each node and a page. Close it when done. */
export async function startDev(options: DevOptions): Promise<DevCluster> {
  return (await import('./dev/dev.js')).Dev.start(options);
}

/** The JSON Schema of a scenario file, as published in assets/scenario.schema.json. */
export const scenarioJsonSchema = (): object => z.toJSONSchema(scenarioSchema, { io: 'input' });

const CLOCK_WRITER = "require('node:fs').writeFileSync('at.txt', String(Date.now()));";

export default definePlugin({
  id: 'simulator',
  apiVersion: 1,
  guide: [
    {
      order: 40,
      text: 'simulate_cluster, then fuzz_contract. Both run the code. Go on only when both say "agreed".',
    },
  ],
  errors: SimulatorError,
  needs: ['hotpocket'],
  loopbackOnly: "it runs the caller's code.",
  settings: SETTINGS,
  services: [turnsService],
  tools: [simulateCluster, fuzzContract],
  commands: [devCommand, simulateCommand, fuzzCommand],
  async selfTest({ check }) {
    await check('simulate_cluster sees a clock fork the ledger', async () => {
      const { summary, divergence } = await simulate({
        files: { 'index.js': CLOCK_WRITER },
        rounds: [{}],
      });
      if (divergence?.causes[0]?.source !== 'clock') throw new Error(summary);
    });
  },
});
