import { defineCommand, TOOLS, WORKSPACE, z } from '../../../core/index.js';

const HELP = `
Reads the source and never runs it. In a folder it finds each contract's entry, and skips
node_modules and build output. A file is checked with all that it imports.

Examples:
  evernode-mcp check                      the project in this folder
  evernode-mcp check src/contract.js
  evernode-mcp check contracts --format sarif > results.sarif

Exit codes: 0 no high finding, 1 high findings, 2 could not check all of it.`;

const input = z.object({
  path: z.array(z.string()).default(['.']).describe('files or project folders'),
  strict: z.boolean().default(false).describe('also report risky patterns, whatever the flow'),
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
