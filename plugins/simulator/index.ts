import { definePlugin, z } from '../../core/index.js';
import { simulateCommand } from './commands/simulate.js';
import { SimulatorError } from './errors.js';
import type { Cluster, ClusterOptions, SimulateOptions } from './cluster/types.js';
import type { Report } from './report.js';
import { scenarioSchema } from './scenario/schema.js';
import { SETTINGS } from './settings.js';
import { simulateCluster } from './tools/simulate-cluster.js';
import { turnsService } from './turns.js';

export type { Cluster, ClusterOptions, SimulateOptions } from './cluster/types.js';
export type { Report, RoundReport } from './report.js';
export { userKey } from './scenario/keys.js';
export type { Round, Scenario } from './scenario/schema.js';

/** Starts a cluster to drive round by round. Close it when done. */
export async function createCluster(options: ClusterOptions): Promise<Cluster> {
  return (await import('./cluster/create-cluster.js')).createCluster(options);
}

/** Runs a whole scenario on a cluster of its own. */
export async function simulate(options: SimulateOptions): Promise<Report> {
  return (await import('./simulate.js')).simulate(options);
}

/** The JSON Schema of a scenario file, as published in assets/scenario.schema.json. */
export const scenarioJsonSchema = (): object => z.toJSONSchema(scenarioSchema, { io: 'input' });

const CLOCK_WRITER = "require('node:fs').writeFileSync('at.txt', String(Date.now()));";

export default definePlugin({
  id: 'simulator',
  apiVersion: 1,
  errors: SimulatorError,
  needs: ['hotpocket'],
  loopbackOnly: "it runs the caller's code.",
  settings: SETTINGS,
  services: [turnsService],
  tools: [simulateCluster],
  commands: [simulateCommand],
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
