import { clip, defineTool, z } from '../../../core/index.js';
import { reportSchema, type RoundReport } from '../report.js';
import { clusterFields, roundsSchema } from '../scenario/schema.js';
import { SETTINGS } from '../settings.js';
import { TURNS } from '../turns.js';

const MAX_LOG_CHARS = 1000;

/** Nodes mostly log the same, and a model pays for every word. */
function withShortLogs({ logs, ...round }: RoundReport): RoundReport {
  const [first] = logs ?? [];
  return first ? { ...round, logs: [{ ...first, text: clip(first.text, MAX_LOG_CHARS) }] } : round;
}

export const simulateCluster = defineTool({
  name: 'simulate_cluster',
  description:
    'Run a HotPocket contract on several deliberately unlike nodes and see whether they agree. ' +
    'If not, gives the round, a diff, what a real cluster would do, and the causes with file and ' +
    'line. Runs the code on this machine, with the network and child processes blocked.',
  examples: [
    'simulate it',
    'run the project on 5 nodes',
    'test the dApp in a simulated cluster',
    'simulate its scenario with seed 7',
    'simulate the contract with {"cmd": "status"}',
  ],
  input: z.object({
    files: z
      .record(z.string(), z.string())
      .describe('Relative path to text: JavaScript or TypeScript source, or a bundle'),
    rounds: roundsSchema.min(1).describe('One ledger each, or read requests'),
    ...clusterFields,
  }),
  output: reportSchema,
  annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
  inject: { settings: SETTINGS, turns: TURNS },
  timeoutMs: 600_000,
  async handler(input, { settings, turns, signal, progress }) {
    const { simulate } = await import('../simulate.js');
    const onRound = ({ round, status }: RoundReport): void =>
      progress({
        progress: round,
        total: input.rounds.length,
        message: `Round ${round}: ${status}`,
      });
    const report = await turns.take(() => simulate({ ...input, ...settings, signal, onRound }));
    return { ...report, rounds: report.rounds.map(withShortLogs) };
  },
});
