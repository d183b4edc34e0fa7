import { createInterface } from 'node:readline';
import { defineCommand, formatError, toErrorInfo, WORKSPACE, z } from '../../../core/index.js';
import { OUTSIDE_SERVICES } from '../../hotpocket/index.js';
import { SETTINGS } from '../settings.js';
import {
  projectOptions,
  sandboxOptions,
  sandboxSettings,
  VALUE_NAMES,
  wholeNumber,
} from './options.js';

const HELP = `
This runs the contract's code on this machine. Run only code that you trust.
Saving a file reloads the contract and keeps its state. Type help for the controls.

Examples:
  evernode-mcp dev .                     three nodes from port 8081, and the page on 8084
  evernode-mcp dev . --nodes 5 --port 0  free ports, and a node to spare
  evernode-mcp dev . --state .dev        keep the state between runs
  evernode-mcp dev . --roundtime 2000    a real cluster's pace`;

export const devCommand = defineCommand({
  name: 'dev',
  description: 'run a local cluster that real clients can talk to, with no Docker',
  help: HELP,
  input: z.object({
    ...projectOptions,
    nodes: wholeNumber('the size of the cluster (default: 3)'),
    port: z
      .int()
      .min(0)
      .max(65_535)
      .default(8081)
      .describe("node 1's; the others and the page follow. 0 picks free ones"),
    roundtime: z
      .int()
      .min(1)
      .max(3_600_000)
      .optional()
      .describe('close ledgers at this pace, and not as soon as an input comes'),
    state: z.string().optional().describe('keep the state in this folder between runs'),
    scenario: z
      .string()
      .optional()
      .describe("start from this scenario's setup, without its rounds"),
    seed: wholeNumber('picks the ways in which nodes differ (default: 1)'),
    ...sandboxOptions,
  }),
  arguments: ['dir'],
  valueNames: { ...VALUE_NAMES, roundtime: 'ms', state: 'folder', scenario: 'file' },
  settings: sandboxSettings,
  inject: { settings: SETTINGS, workspace: WORKSPACE, outside: OUTSIDE_SERVICES },
  async run(
    { dir, entry, nodes, port, roundtime, state, scenario, seed },
    { settings, workspace, outside, terminal, signal },
  ) {
    const [{ Dev }, { describeEvent, runLine }, { plain }] = await Promise.all([
      import('../dev/dev.js'),
      import('../dev/console.js'),
      import('./printer.js'),
    ]);
    const tell = (text: string): void => terminal.tell(plain(text));
    const dev = await Dev.start({
      ...{ ...settings, outside, dir, entry, nodes, port, roundtime, seed },
      ...{ stateDir: state, scenarioFile: scenario },
      onEvent: (event) => describeEvent(event).forEach(tell),
    });
    const lines = createInterface({ input: process.stdin, signal });
    try {
      dev.urls.forEach((url, index) => tell(`node ${index + 1} ${url}`));
      tell(`page ${dev.pageUrl}`);
      tell(`At ledger ${dev.view().ledger}. Type help for the controls, and Ctrl-C to stop.`);
      let last = Promise.resolve();
      lines.on('line', (line) => {
        if (line.trim() === '') return;
        last = last
          .then(() => runLine(line, dev, workspace))
          .catch((error: unknown) => formatError(toErrorInfo(error)))
          .then((text) => tell(dev.cluster.build.redactor.result(text)));
      });
      if (!signal.aborted) await new Promise((stop) => signal.addEventListener('abort', stop));
    } finally {
      lines.close();
      await dev.close();
    }
    return 0;
  },
});
