import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';
import { compilerInfo, compilerMessage, prepared } from '../schemas/outputs.js';
import { COMPILE_TIMEOUT_MS } from '../tasks.js';

const input = z.object({
  fileName: field.name.describe('A label for messages, such as Token.sol'),
  source: field.source,
  networkName: field.networkName,
  userAddress: field.sender,
  contractName: field.optional(field.name, 'Needed if the source has several deployable contracts'),
  constructorArgs: field.optional(field.json, 'JSON array, such as ["Gold", 1000]'),
  valueEth: field.valueEth,
});

const output = prepared.extend({
  contractName: z.string(),
  abi: z.array(z.unknown()),
  bytecode: z.string(),
  constructorArgs: z.array(z.unknown()),
  compiler: compilerInfo,
  messages: z.array(compilerMessage),
});

export type DeployInput = z.output<typeof input>;
export type DeployOutput = z.input<typeof output>;

export const deploySC = defineTool({
  name: 'deploySC',
  description:
    "Compile Solidity, then prepare and simulate its deployment, for the user's wallet to sign. " +
    'Sends nothing. Keeps the build, so that registerDeployment can record it once it is mined.',
  examples: [
    'deploy a contract',
    'deploy it',
    'upload and publish my Solidity file on Sepolia',
    'deploy a new token',
    'upload a contract',
  ],
  input,
  output,
  annotations: {
    title: 'Prepare a deployment',
    readOnlyHint: false,
    destructiveHint: false,
    idempotentHint: true,
    openWorldHint: true,
  },
  // The caller's own code, compiled: a mask inside it would be signed.
  unmasked: ['transaction', 'bytecode'],
  inject: SERVICES,
  timeoutMs: COMPILE_TIMEOUT_MS,
  async handler(args, context) {
    const { prepareDeployment } = await importOptional(() => import('../contracts/deploy.js'));
    return prepareDeployment(args, context);
  },
});
