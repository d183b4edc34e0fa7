import path from 'node:path';
import { clip, defineTool, TOOLS, WORKSPACE, z } from '../../../core/index.js';
import { dirField, OUTSIDE_SERVICES } from '../../hotpocket/index.js';
import { reportSchema, type RoundReport } from '../report.js';
import { clusterFields, roundsSchema } from '../scenario/schema.js';
import { SETTINGS } from '../settings.js';
import { TURNS } from '../turns.js';
import { briefSimulation } from './brief.js';
import { checkerIn } from './checker.js';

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
    'run it',
  ],
  input: z.object({
    files: z
      .record(z.string(), z.string())
      .optional()
      .describe('Relative path to text: JavaScript or TypeScript source, or a bundle'),
    dir: dirField,
    rounds: roundsSchema
      .min(1)
      .optional()
      .describe(
        "One ledger each, or read requests. By default the project's scenario.json, or a short search",
      ),
    scenario: z.string().optional().describe('The path of another scenario file'),
    state: z.string().optional().describe('The path of an exported state, to rehearse an upgrade'),
    detail: z
      .enum(['brief', 'full'])
      .default('brief')
      .describe("full gives every round, and every node's whole log"),
    ...clusterFields,
  }),
  output: reportSchema,
  annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
  brief: briefSimulation,
  inject: {
    settings: SETTINGS,
    turns: TURNS,
    workspace: WORKSPACE,
    tools: TOOLS,
    outside: OUTSIDE_SERVICES,
  },
  timeoutMs: 600_000,
  async handler(
    { dir, files, scenario, state: stateFile, detail, ...input },
    { settings, turns, workspace, tools, outside, signal, progress },
  ) {
    const { simulate } = await import('../simulate.js');
    const source = dir === undefined ? { files } : { folder: await workspace.open({ dir, files }) };
    const scenarioFile = scenario && workspace.admit(path.resolve(dir ?? '.', scenario));
    const state = stateFile ? workspace.admit(path.resolve(dir ?? '.', stateFile)) : undefined;
    let total = 0;
    const report = await turns.take(() =>
      simulate({
        ...{ ...input, ...source, ...settings, outside, scenarioFile, state, signal },
        checker: checkerIn({ tools, workspace }, { dir, files }, signal),
        onStart: ({ rounds }) => (total = rounds),
        onRound: ({ round, status }) =>
          progress({ progress: round, total, message: `Round ${round}: ${status}` }),
      }),
    );
    return detail === 'full' ? report : { ...report, rounds: report.rounds.map(withShortLogs) };
  },
});
