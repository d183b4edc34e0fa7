import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';
import { listedContract } from '../schemas/outputs.js';
import { COMPILE_TIMEOUT_MS } from '../tasks.js';

export const registerDeployment = defineTool({
  name: 'registerDeployment',
  description:
    'Record a mined deployment in the contract registry, after verifying its receipt and bytecode on chain.',
  input: z.object({
    hash: field.hash,
    networkName: field.networkName,
    source: field.source.optional().describe('Only if deploySC prepared it on another server'),
    fileName: field.optional(field.name, 'With source: the name that deploySC was given'),
  }),
  output: z.object({ contract: listedContract }),
  annotations: {
    readOnlyHint: false,
    destructiveHint: false,
    idempotentHint: true,
    openWorldHint: true,
  },
  inject: SERVICES,
  timeoutMs: COMPILE_TIMEOUT_MS,
  async handler(args, context) {
    const { verifyAndRecord } = await importOptional(() => import('../registry/register.js'));
    return { contract: await verifyAndRecord(args, context) };
  },
});
