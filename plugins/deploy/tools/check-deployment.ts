import { defineTool, TOOLS, WORKERS, z } from '../../../core/index.js';
import { hostList, momentCount, nodeCount } from '../plan-schema.js';
import { briefPreflight } from '../preflight/brief.js';
import { dirField, findingSchema, readingFields } from '../../hotpocket/index.js';

// Strict, since a field that was dropped in silence would be a check that was not made.
const plan = z.strictObject({
  nodes: nodeCount.optional().describe('By default the number of hosts, or else 3'),
  threshold: z.int().min(1).max(100).optional().describe("By default the override's, or else 80"),
  hosts: hostList.optional().describe('Addresses, or cluster.hosts of recommend_hosts'),
  moments: momentCount.optional().describe('Hours to lease'),
});

const input = z.strictObject({
  files: z
    .record(z.string().min(1).max(1024), z.string())
    .optional()
    .describe(
      '{path: text}: package.json, the sources and all of dist. A binary file as "". Without it, only the plan is checked',
    ),
  dir: dirField,
  sizes: z
    .record(z.string().max(1024), z.int().min(0))
    .optional()
    .describe('{path: bytes} of each binary file in `files`'),
  plan: plan.optional().describe('Without it, only the files are checked'),
  entry: z.string().max(1024).optional().describe('The source entry, for the determinism check'),
  state_dir: z
    .string()
    .max(1024)
    .optional()
    .describe('The folder that is deployed; dist by default'),
  determinism: z.boolean().default(true).describe('False skips the determinism check'),
});

const quorum = z.object({
  nodes: z.number(),
  threshold: z.number(),
  votesNeeded: z.number(),
  survivesFailures: z.number(),
});

const output = z.object({
  ready: z
    .boolean()
    .describe('The project is built, all of it was checked, and no finding is high'),
  summary: z.string(),
  findings: z.array(findingSchema),
  ...readingFields,
  checked: z.object({ files: z.boolean(), plan: z.boolean(), determinism: z.boolean() }),
  quorum: quorum.optional(),
});

export type Plan = z.output<typeof plan>;
export type Quorum = z.output<typeof quorum>;
export type PreflightRequest = z.output<typeof input>;
export type Preflight = z.output<typeof output>;

export const checkDeployment = defineTool({
  name: 'check_deployment',
  description:
    'Check a built project and a cluster plan before any EVR is spent: hp.cfg.override, the ' +
    'bundle and its zipped size, what is public, secrets in the state folder, repeated hosts, fault tolerance and high determinism ' +
    'findings. Reads the files; never runs them.',
  examples: [
    'run the preflight',
    'is the project ready to deploy?',
    'check the deployment before I spend EVR',
  ],
  input,
  output,
  annotations: { title: 'Check a deployment', readOnlyHint: true, openWorldHint: false },
  brief: briefPreflight,
  inject: { tools: TOOLS, workers: WORKERS },
  async handler(request, services) {
    const { preflight } = await import('../preflight/preflight.js');
    return preflight(request, services);
  },
});
