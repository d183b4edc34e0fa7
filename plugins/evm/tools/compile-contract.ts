import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';
import { compilerInfo, compilerMessage, parameter } from '../schemas/outputs.js';
import { COMPILE_TIMEOUT_MS } from '../tasks.js';

const input = z.object({
  source: field.source,
  fileName: field.optional(field.name, 'A label for messages'),
  networkName: field.optional(field.networkName, 'Sets the EVM version. Cancun by default'),
});

const output = z.object({
  contracts: z.array(
    z.object({
      contractName: z.string(),
      constructorInputs: z.array(parameter),
      payable: z.boolean(),
      sizeBytes: z.int(),
    }),
  ),
  suggested: z.string().optional().describe('What deploySC takes without a contractName'),
  compiler: compilerInfo,
  messages: z.array(compilerMessage),
});

export type CompileInput = z.output<typeof input>;
export type CompileOutput = z.input<typeof output>;

export const compileContract = defineTool({
  name: 'compileContract',
  description:
    "Compile Solidity, and list the contracts that can be deployed with their constructors' inputs.",
  input,
  output,
  annotations: { readOnlyHint: true, openWorldHint: false },
  inject: SERVICES,
  timeoutMs: COMPILE_TIMEOUT_MS,
  async handler(args, context) {
    const { listDeployable } = await importOptional(() => import('../contracts/deploy.js'));
    return listDeployable(args, context);
  },
});
