import { defineCommand, TOOLS, WORKSPACE, z } from '../../../core/index.js';

const HELP = `
Reads the source and never runs it. In a folder it finds each contract's entry, and skips
node_modules and build output. A file is checked with all that it imports.

Examples:
  evernode-mcp check                      the project in this folder
  evernode-mcp check src/contract.js
  evernode-mcp check --fix --dry-run      what --fix would change
  evernode-mcp check contracts --format sarif > results.sarif

With --plugin simulator, --fix also runs the contract, to replay its fork and search again.

Exit codes: 0 no high finding, 1 high findings, 2 could not check all of it.`;

const input = z.object({
  path: z.array(z.string()).default(['.']).describe('files or project folders'),
  strict: z.boolean().default(false).describe('also report risky patterns, whatever the flow'),
  fix: z.boolean().default(false).describe('apply the edits that remove findings, then check'),
  unsafe: z.boolean().default(false).describe('with --fix, apply the suggestions too'),
  dryRun: z.boolean().default(false).describe('with --fix, print the diff and write nothing'),
  format: z.enum(['text', 'json', 'sarif']).default('text').describe('the output'),
});

export type CheckFlags = z.output<typeof input>;

export const checkCommand = defineCommand({
  name: 'check',
  description: 'find what would break consensus, or misuse the contract API',
  help: HELP,
  input,
  arguments: ['path'],
  inject: { tools: TOOLS, workspace: WORKSPACE },
  run: async (flags, context) => (await import('./check/run-check.js')).runCheck(flags, context),
});
