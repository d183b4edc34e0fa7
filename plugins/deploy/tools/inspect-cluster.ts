import { CONFIG, defineTool, z } from '../../../core/index.js';
import { DIALER } from '../health/dialer-service.js';
import { MAX_NODES } from '../plan-schema.js';
import { DEPLOY_SETTINGS } from '../settings.js';

export const MAX_WATCH_SECONDS = 900;
export const watchSeconds = z.number().min(1).max(MAX_WATCH_SECONDS);
export const thresholdPercent = z.int().min(1).max(100);

/** Several URLs may come in one text. One that holds a JSON list is left for the kernel to read. */
function splitList(value: unknown): unknown {
  if (typeof value === 'string') return /^\s*\[\s*["\]]/.test(value) ? value : splitList([value]);
  if (!Array.isArray(value)) return value;
  return value.flatMap((each: unknown) =>
    typeof each === 'string' ? each.split(/[\s,]+/).filter(Boolean) : [each],
  );
}

const input = z.object({
  urls: z
    .preprocess(splitList, z.array(z.string().max(2048)).min(1).max(MAX_NODES))
    .describe("Every node's user port: wss://host:port"),
  threshold: thresholdPercent.optional().describe('consensus.threshold; 80 is assumed'),
  // With the time to connect, the default stays under the minute that MCP clients wait.
  seconds: watchSeconds.default(42).describe('Longest time to watch'),
});

const node = z.object({
  url: z.string(),
  state: z.enum([
    'ok',
    'down',
    'refused',
    'not-hotpocket',
    'behind',
    'forked',
    'out-of-sync',
    'stopped',
    'duplicate',
    'other-contract',
  ]),
  detail: z.string().optional(),
  ledger: z.number().optional(),
  hash: z.string().optional(),
  voteStatus: z.string().optional().describe('synced, desync, unreliable or unknown'),
  publicKey: z.string().optional(),
  inUnl: z.boolean().optional(),
  peers: z.number().optional().describe('A node lists at most 16'),
});

const problem = z.object({ id: z.string(), cause: z.string(), fix: z.string() });

const quorum = z.object({
  threshold: z.number(),
  votesNeeded: z.number(),
  inStep: z.number().describe('UNL members that were seen on the latest ledger'),
  notSeen: z.number().describe('UNL members that answered at none of the URLs'),
  survivesFailures: z
    .number()
    .optional()
    .describe('How many more may fail. Absent if too little was seen'),
});

const output = z.object({
  status: z.enum(['healthy', 'degraded', 'stopped', 'unreachable']),
  summary: z.string(),
  closing: z.boolean().optional().describe('Whether ledgers close. Absent if that is unknown'),
  problems: z.array(problem).describe('The likeliest cause first'),
  nodes: z.array(node),
  unl: z.array(z.string()).optional(),
  quorum: quorum.optional(),
  roundTimeMs: z.number().optional(),
  notes: z.array(z.string()).describe('What was assumed, and what was not seen'),
});

export type InspectRequest = z.output<typeof input>;
export type NodeReport = z.output<typeof node>;
export type Problem = z.output<typeof problem>;
export type ClusterQuorum = z.output<typeof quorum>;
export type ClusterReport = z.output<typeof output>;

export const inspectCluster = defineTool({
  name: 'inspect_cluster',
  description:
    'Watch a running HotPocket cluster: whether ledgers close, which nodes are down, behind or ' +
    'forked, and the likely cause and fix. Sends no input.',
  examples: [
    'is my cluster healthy?',
    'cluster status',
    'is wss://a.example:26201 healthy?',
    'status of wss://a.example:26201',
    'inspect wss://a.example:26201',
    'check the cluster wss://a.example:26201',
    'how is my cluster doing?',
    'are the nodes in sync?',
    'are ledgers closing?',
    'why has my cluster stopped?',
    'has the ledger stopped?',
    'show the UNL',
    'which node is down or behind?',
    'how many failures can the cluster survive?',
  ],
  input,
  output,
  annotations: { title: 'Inspect a cluster', readOnlyHint: true, openWorldHint: true },
  timeoutMs: (MAX_WATCH_SECONDS + 60) * 1000,
  inject: { config: CONFIG, settings: DEPLOY_SETTINGS, dialer: DIALER },
  async handler(request, services) {
    const { inspect } = await import('../health/inspect.js');
    return inspect(request, { ...services, signal: services.signal });
  },
});
