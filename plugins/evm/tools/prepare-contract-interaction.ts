import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';
import { namedValue, onNetwork, prepared } from '../schemas/outputs.js';

const input = z.object({
  networkName: field.networkName,
  functionName: z
    .string()
    .trim()
    .min(1)
    .max(1000)
    .describe('Name, or the signature of an overload'),
  ...field.contractChoice,
  userAddress: field.sender,
  functionArgs: field.optional(field.json, 'JSON array. Token amounts are in the smallest unit'),
  valueEth: field.valueEth,
  abi: field.abi,
});

const output = z.object({
  type: z.enum(['contractRead', 'contractWrite']),
  contractAddress: z.string(),
  contractName: z.string().optional(),
  outputs: z.array(namedValue).optional(),
  ...prepared.partial().shape,
  ...onNetwork,
  summary: z.string(),
});

export type InteractionInput = z.output<typeof input>;
export type InteractionOutput = z.input<typeof output>;

export const prepareContractInteraction = defineTool({
  name: 'prepareContractInteraction',
  description:
    "Call a contract's function. A view function is answered at once. " +
    "Any other is prepared and simulated, for the user's wallet to sign. Sends nothing.",
  examples: [
    'call transfer on MyToken with 0x…, 100',
    'interact with a contract',
    'call a function',
    'call it',
    'run the function with these parameters',
    'prepare a call to the deployed contract',
    'read a value from MyToken',
    'call the function of the contract at 0x…',
    'do it on MyToken',
    'the parameters ["Gold", 5]',
  ],
  input,
  output,
  annotations: { readOnlyHint: true, openWorldHint: true },
  // The caller's own arguments, encoded: a mask inside them would be signed.
  unmasked: ['transaction'],
  inject: SERVICES,
  async handler(args, context) {
    const { interact } = await importOptional(() => import('../contracts/interact.js'));
    return interact(args, context);
  },
});
