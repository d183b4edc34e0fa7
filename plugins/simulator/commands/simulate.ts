import path from 'node:path';
import { defineCommand, TOOLS, z } from '../../../core/index.js';
import type { Report } from '../report.js';

const HELP = `
This runs the contract's code on this machine. Simulate only code that you trust.

Examples:
  evernode-mcp simulate .                          the project's scenario.json, or a default
  evernode-mcp simulate . --nodes 5 --seed 7
  evernode-mcp simulate . --entry dist/index.js    the bundle, as it is deployed
  evernode-mcp simulate . --scenario faults.json --allow-host 127.0.0.1:5005

Exit codes: 0 agreed, 1 any other verdict, 2 could not run all of it.`;

const wholeNumber = (about: string): z.ZodOptional<z.ZodInt> =>
  z.int('expected a whole number').optional().describe(about);
const list = (about: string): z.ZodOptional<z.ZodArray<z.ZodString>> =>
  z.array(z.string()).optional().describe(`${about}; repeatable`);

export const simulateCommand = defineCommand({
  name: 'simulate',
  description: 'run a contract on unlike nodes and see whether they agree',
  help: HELP,
  input: z.object({
    dir: z.string().describe("the contract's project folder"),
    scenario: z
      .string()
      .optional()
      .describe('the rounds to run (default: scenario.json in the folder)'),
    entry: z.string().optional().describe('the file to start, relative to the folder'),
    nodes: wholeNumber('the size of the cluster (default: 3)'),
    threshold: wholeNumber('how many must agree (default: 80)'),
    seed: wholeNumber('picks the ways in which nodes differ (default: 1)'),
    allowHost: list('let the contract connect there'),
    modules: list('also take packages from this node_modules'),
    timeoutMs: wholeNumber('CPU time for one process (default: 10000)'),
    memoryMb: wholeNumber('memory for one process (default: 512)'),
    verbose: z.boolean().default(false).describe("print each round's outputs and the nodes' logs"),
    format: z.enum(['text', 'json']).default('text').describe('how to print'),
  }),
  arguments: ['dir'],
  valueNames: {
    scenario: 'file',
    entry: 'file',
    nodes: 'count',
    threshold: 'percent',
    allowHost: 'host[:port]',
    modules: 'folder',
    timeoutMs: 'ms',
    memoryMb: 'mb',
  },
  settings: ({ allowHost, modules, timeoutMs, memoryMb }) => ({
    allowHosts: allowHost,
    moduleFolders: modules,
    timeoutMs,
    memoryMb,
  }),
  inject: { tools: TOOLS },
  async run(
    { dir, scenario, entry, nodes, threshold, seed, verbose, format },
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
        scenario: scenario && path.resolve(scenario),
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
