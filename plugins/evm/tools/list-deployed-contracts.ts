import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';
import { listedContract } from '../schemas/outputs.js';

export const listDeployedContracts = defineTool({
  name: 'listDeployedContracts',
  description: 'List the contracts in the registry, newest first. registerDeployment adds to it.',
  examples: [
    'my contracts',
    'list the deployed contracts on Base',
    'what have I deployed?',
    'all the smart contracts that 0x… has created',
    'how many contracts do I own?',
    'have I deployed a contract?',
    'the contracts that are registered or saved',
  ],
  input: z.object({
    userAddress: field.optional(field.name, 'Only those that this address deployed'),
    networkName: field.optional(field.networkName, 'Only those on this network'),
  }),
  output: z.object({
    count: z.int(),
    contracts: z.array(listedContract),
    notes: z.array(z.string()),
  }),
  annotations: { readOnlyHint: true, openWorldHint: false },
  inject: SERVICES,
  async handler(args, context) {
    const { listContracts } = await importOptional(() => import('../registry/search.js'));
    return listContracts(args, context);
  },
});
