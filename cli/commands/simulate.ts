import { InvalidArgumentError, Option } from 'commander';
import type { AddCommand } from '../runtime.js';
import type { SimulateFlags } from '../simulate/run.js';

const HELP = `
This runs the contract's code on this machine. Simulate only code that you trust.

Examples:
  evernode-mcp simulate .                          the project's scenario.json, or a default
  evernode-mcp simulate . --nodes 5 --seed 7
  evernode-mcp simulate . --entry dist/index.js    the bundle, as it is deployed
  evernode-mcp simulate . --scenario faults.json --allow-host 127.0.0.1:5005

Exit codes: 0 agreed, 1 any other verdict, 2 could not run.`;

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function wholeNumber(text: string): number {
  if (!/^-?\d{1,15}$/.test(text.trim())) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export const addSimulate: AddCommand = (program, runtime) => {
  program
    .command('simulate')
    .description('run a contract on unlike nodes and see whether they agree')
    .argument('<dir>', "the contract's project folder")
    .option('--scenario <file>', 'the rounds to run (default: scenario.json in the folder)')
    .option('--entry <file>', 'the file to start, relative to the folder')
    .option('--nodes <count>', 'the size of the cluster (default: 3)', wholeNumber)
    .option('--threshold <percent>', 'how many must agree (default: 80)', wholeNumber)
    .option('--seed <number>', 'picks the ways in which nodes differ (default: 1)', wholeNumber)
    .option('--allow-host <host[:port]>', 'let the contract connect there; repeatable', collect)
    .option('--modules <folder>', 'also take packages from this node_modules; repeatable', collect)
    .option('--timeout-ms <ms>', 'CPU time for one process (default: 10000)', wholeNumber)
    .option('--memory-mb <mb>', 'memory for one process (default: 512)', wholeNumber)
    .option('--verbose', "print each round's outputs and the nodes' logs")
    .addOption(
      new Option('--format <format>', 'how to print').choices(['text', 'json']).default('text'),
    )
    .addHelpText('after', HELP)
    .action(async (dir: string, flags: SimulateFlags) => {
      // This process mostly waits. V8 would still grow its young heap by 15 MB over a long run.
      (await import('node:v8')).setFlagsFromString('--semi-space-growth-factor=1');
      const { runSimulation } = await import('../simulate/run.js');
      await runSimulation(dir, flags, runtime);
    });
};
