import { Option } from 'commander';
import type { AddCommand } from '../runtime.js';

const FORMATS = ['text', 'json', 'sarif'] as const;

export interface CheckFlags {
  strict: boolean;
  format: (typeof FORMATS)[number];
}

const HELP = `
Reads the source and never runs it. In a folder it finds each contract's entry, and skips
node_modules and build output. A file is checked with all that it imports.

Examples:
  evernode-mcp check                      the project in this folder
  evernode-mcp check src/contract.js
  evernode-mcp check contracts --format sarif > results.sarif

Exit codes: 0 no high finding, 1 high findings, 2 could not check.`;

export const addCheck: AddCommand = (program, runtime) => {
  program
    .command('check')
    .description('find what would break consensus, or misuse the contract API')
    .argument('[path...]', 'files or project folders', ['.'])
    .option('--strict', 'also report risky patterns, whatever the flow', false)
    .addOption(new Option('--format <format>', 'the output').choices(FORMATS).default('text'))
    .addHelpText('after', HELP)
    .action(async (paths: string[], flags: CheckFlags) => {
      const { runCheck } = await import('../check/run-check.js');
      runtime.exitCode = await runCheck(paths, flags, runtime);
    });
};
