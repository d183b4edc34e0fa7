import path from 'node:path';
import { defineCommand, KernelError, TOOLS, WORKSPACE, z } from '../../../core/index.js';
import type { FuzzReport } from '../search/schema.js';
import {
  formatOption,
  projectOptions,
  sandboxOptions,
  sandboxSettings,
  VALUE_NAMES,
  wholeNumber,
} from './options.js';

const HELP = `
This runs the contract's code on this machine. Fuzz only code that you trust.

Examples:
  evernode-mcp fuzz .                       search for 20 seconds
  evernode-mcp fuzz . --save found.json     then: evernode-mcp simulate . --scenario found.json
  evernode-mcp fuzz . --runs 5000 --seed 7  the same result on any machine

Exit codes: 0 agreed, 1 any other verdict, 2 could not run all of it.`;

export const fuzzCommand = defineCommand({
  name: 'fuzz',
  description: 'search for inputs that fork a contract or break its invariants',
  help: HELP,
  input: z.object({
    ...projectOptions,
    seconds: z
      .number()
      .optional()
      .describe('how long to search (default: 20, unless --runs is given)'),
    runs: wholeNumber('how many sequences to try'),
    seed: wholeNumber('with the same --runs, gives the same result (default: 1)'),
    nodes: wholeNumber('the size of the cluster (default: 3, and 5 to try a node that is down)'),
    save: z.string().optional().describe('write the scenario of a find to this new file'),
    lcov: z.string().optional().describe('write the line coverage to this file'),
    ...sandboxOptions,
    format: formatOption,
  }),
  arguments: ['dir'],
  valueNames: { ...VALUE_NAMES, seconds: 'n', runs: 'n', seed: 'n', save: 'file', lcov: 'file' },
  settings: sandboxSettings,
  inject: { tools: TOOLS, workspace: WORKSPACE },
  async run(
    { dir, entry, seconds, runs, seed, nodes, save, lcov, format },
    { tools, workspace, terminal, signal },
  ) {
    // Before the search, so that no find is lost for want of a place.
    if (save !== undefined && workspace.kindOf(save)) {
      throw new KernelError('FILE_EXISTS', `${save} exists, and is never overwritten.`, {
        hint: 'Give --save another name.',
      });
    }
    const { lcov: tracefile = '', ...report } = await tools.call<FuzzReport>(
      'fuzz_contract',
      { dir, entry, seconds, runs, seed, nodes, lcov: lcov !== undefined, save: false },
      { signal, hasDeadline: false, progress: ({ message = '' }) => terminal.status(message) },
    );
    const { plain, Printer } = await import('./printer.js');
    const printer = new Printer({ verbose: false, hasColour: terminal.hasColour });
    terminal.print(
      format === 'json' ? JSON.stringify(report, null, 2) : printer.search(report).join('\n'),
    );

    const write = (file: string, text: string, overwrite: boolean): void =>
      workspace.write(path.dirname(file), { [path.basename(file)]: text }, { overwrite });
    if (save !== undefined && report.scenario) {
      write(save, `${JSON.stringify(report.scenario, null, 2)}\n`, false);
      terminal.tell(
        plain(`Saved. Replay it with: evernode-mcp simulate ${dir} --scenario ${save}`),
      );
    } else if (save !== undefined) terminal.tell('Nothing was saved, since there is no find.');
    if (lcov !== undefined) write(lcov, tracefile, true);

    for (const text of report.unread ?? []) terminal.tell(plain(text));
    if (report.unread) return 2;
    return report.verdict === 'agreed' ? 0 : 1;
  },
});
