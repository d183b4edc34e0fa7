import path from 'node:path';
import { defineCommand, TOOLS, z } from '../../../core/index.js';
import type { Report } from '../report.js';
import {
  formatOption,
  projectOptions,
  sandboxOptions,
  sandboxSettings,
  VALUE_NAMES,
  wholeNumber,
} from './options.js';

const HELP = `
This runs the contract's code on this machine. Simulate only code that you trust.

Examples:
  evernode-mcp simulate .                          the project's scenario.json, or a short search
  evernode-mcp simulate . --nodes 5 --seed 7
  evernode-mcp simulate . --entry dist/index.js    the bundle, as it is deployed
  evernode-mcp simulate . --state live.state  rehearse an upgrade to this code
  evernode-mcp simulate . --scenario faults.json --allow-host 127.0.0.1:5005

Exit codes: 0 agreed, 1 any other verdict, 2 could not run all of it.`;

export const simulateCommand = defineCommand({
  name: 'simulate',
  description: 'run a contract on unlike nodes and see whether they agree',
  help: HELP,
  input: z.object({
    ...projectOptions,
    scenario: z
      .string()
      .optional()
      .describe('the rounds to run (default: scenario.json in the folder)'),
    state: z.string().optional().describe('start from this exported state'),
    nodes: wholeNumber('the size of the cluster (default: 3)'),
    threshold: wholeNumber('how many must agree (default: 80)'),
    seed: wholeNumber('picks the ways in which nodes differ (default: 1)'),
    executor: z
      .enum(['process', 'warm'])
      .optional()
      .describe('warm keeps state in memory, and is far faster (default: process)'),
    ...sandboxOptions,
    verbose: z.boolean().default(false).describe("print each round's outputs and the nodes' logs"),
    format: formatOption,
  }),
  arguments: ['dir'],
  valueNames: { ...VALUE_NAMES, scenario: 'file', state: 'file', threshold: 'percent' },
  settings: sandboxSettings,
  inject: { tools: TOOLS },
  async run(
    { dir, scenario, state, entry, nodes, threshold, seed, executor, verbose, format },
    { tools, terminal, signal },
  ) {
    const report = await tools.call<Report>(
      'simulate_cluster',
      {
        dir,
        entry,
        nodes,
        threshold,
        seed,
        executor,
        scenario: scenario && path.resolve(scenario),
        state: state && path.resolve(state),
        detail: 'full',
      },
      { signal, hasDeadline: false, progress: ({ message = '' }) => terminal.status(message) },
    );
    const { plain, Printer } = await import('./printer.js');
    const printer = new Printer({ verbose, hasColour: terminal.hasColour });
    terminal.print(
      format === 'json' ? JSON.stringify(report, null, 2) : printer.report(report).join('\n'),
    );
    for (const text of report.unread ?? []) terminal.tell(plain(text));
    if (report.unread) return 2;
    return report.verdict === 'agreed' ? 0 : 1;
  },
});
