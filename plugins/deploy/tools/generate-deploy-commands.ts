import { defineTool, z } from '../../../core/index.js';
import { hostList, momentCount, nodeCount } from '../plan-schema.js';

// Forms send an empty string for a field that was left blank.
const optionalText = z
  .string()
  .trim()
  .max(256)
  .transform((text) => text || undefined)
  .optional();

const input = z.object({
  mode: z.enum(['local', 'single', 'cluster', 'cluster-manager', 'extend']),
  network: z.enum(['testnet', 'mainnet']).default('testnet').describe('mainnet spends real EVR'),
  host: optionalText.describe("The host's address, for single and extend"),
  hosts: hostList
    .optional()
    .describe('For cluster: addresses, or cluster.hosts of recommend_hosts'),
  nodes: nodeCount.optional().describe('By default the number of hosts, or else 3'),
  instance_name: optionalText.describe(
    "The project's folder (for local, mycontract by default). For extend, the name that acquire printed",
  ),
  script: z
    .string()
    .regex(/^\w[\w./-]{0,99}$/, 'expected a file name with no spaces, such as index.js')
    .default('index.js')
    .describe('The bundle in dist. On Evernode it replaces the bin_args of the override'),
  moments: momentCount.default(24).describe('Hours to lease'),
  method: z
    .enum(['cluster-create', 'one-per-host'])
    .optional()
    .describe('For cluster. By default cluster-create, unless it is known to lease a host twice'),
  label: z
    .string()
    .trim()
    .regex(/^[\w-]{0,40}$/, 'expected up to 40 letters, digits, _ or -')
    .optional()
    .describe('Only to pay again on purpose: the same steps under one label never pay twice'),
  signers: z.int().min(1).max(32).optional().describe('For cluster: how many nodes multisign'),
});

export type DeployRequest = z.output<typeof input>;

export const generateDeployCommands = defineTool({
  name: 'generate_deploy_commands',
  description:
    'Write the bash commands that deploy a HotPocket contract locally (hpdevkit), on one Evernode ' +
    'host or a cluster (evdevkit), or that extend leases. Runs nothing, and takes no secret.',
  examples: [
    'give me the deploy commands',
    'deploy my dApp to an Evernode cluster of 5 nodes',
    'run the HotPocket project locally',
    'deploy it on a single host',
    'extend my lease by 2 days',
    'deploy the dApp',
    'deploy it',
  ],
  input,
  output: z.object({
    steps: z.array(z.string()).describe('Commands and # comments, in order'),
    notes: z.array(z.string()),
  }),
  annotations: { title: 'Generate deploy commands', readOnlyHint: true, openWorldHint: false },
  async handler(request) {
    const { generateCommands } = await import('../commands/generate.js');
    return generateCommands(request);
  },
});
