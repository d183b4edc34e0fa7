import { defineCommand, TOOLS, z } from '../../../core/index.js';
import { thresholdPercent, watchSeconds } from '../tools/inspect-cluster.js';

const HELP = `
Examples:
  evernode-mcp status wss://a.example:26201 wss://b.example:26201 wss://c.example:26201
  evernode-mcp status --tenant r... --warn-hours 48
  evernode-mcp status --tenant r... wss://a.example:26201 --watch

Exit codes: 0 nothing is due, 1 a lease ends within --warn-hours, no lease runs, or ledgers are
not closing, 2 could not tell. It reads only: it sends no input, and signs nothing.`;

const input = z.object({
  urls: z.array(z.string()).optional().describe("every node's user port, as wss://host:port"),
  // A list, so that a second one is refused and does not replace the first in silence.
  tenant: z
    .array(z.string())
    .max(1, 'expected one tenant; run the command once for each')
    .optional()
    .describe('list the leases of this Xahau address'),
  network: z.enum(['mainnet', 'testnet']).default('mainnet').describe("the tenant's network"),
  warnHours: z.number().min(0).default(24).describe('exit with 1 if a lease ends this soon'),
  threshold: thresholdPercent
    .optional()
    .describe("the cluster's consensus.threshold (default: 80 is assumed)"),
  seconds: watchSeconds.default(300).describe('the longest time to wait for ledgers'),
  watch: z.boolean().default(false).describe('check again and again, until Ctrl-C'),
  interval: z.number().min(1).max(86_400).default(30).describe('seconds between checks of --watch'),
  format: z.enum(['text', 'json']).default('text').describe('how to print'),
});

export type StatusOptions = z.output<typeof input>;

export const statusCommand = defineCommand({
  name: 'status',
  description: "show a tenant's leases and a running cluster's health",
  help: HELP,
  input,
  arguments: ['urls'],
  valueNames: {
    tenant: 'address',
    warnHours: 'n',
    threshold: 'percent',
    seconds: 'n',
    interval: 'n',
  },
  // Whoever types a command chooses its addresses, whatever a shared config says of `serve`.
  settings: () => ({ allowPrivateNodes: true }),
  inject: { tools: TOOLS },
  run: async (options, context) => (await import('./run.js')).run(options, context),
});
