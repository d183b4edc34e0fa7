import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';
import { listedContract, parameter } from '../schemas/outputs.js';

const input = z.object({
  ...field.contractChoice,
  networkName: field.optional(field.networkName, 'Needed for a contract that is not registered'),
  userAddress: field.optional(field.name, 'Prefers the contracts that this address deployed'),
  abi: field.abi,
});

const output = z.object({
  contract: z
    .object({
      contractName: z.string().optional(),
      contractAddress: z.string(),
      networkName: z.string(),
      abiSource: z.enum(['supplied', 'registry', 'prepared', 'explorer']),
      functions: z.array(
        z.object({
          name: z.string(),
          signature: z.string(),
          stateMutability: z.string(),
          inputs: z.array(parameter),
          outputs: z.array(parameter),
        }),
      ),
      events: z.array(z.string()),
    })
    .optional(),
  candidates: z.array(listedContract).optional(),
  question: z.string().optional(),
});

export type DescribeInput = z.output<typeof input>;
export type DescribeOutput = z.input<typeof output>;

export const describeContracts = defineTool({
  name: 'describeContracts',
  description:
    'List every function and event of a registered, verified or supplied contract. Gives the candidates if several match.',
  examples: [
    'describe MyToken',
    'describe the deployed contract at 0x…',
    'which functions does the contract have?',
    'the functions of MyToken',
    'list the functions of the contract 0x…, with their parameters',
    'the ABI of my contract',
    'details of the smart contract MyToken',
    'explain MyToken',
    'details of the contract',
    'what does the contract MyToken do?',
    'the ABI of 0x…',
    'the parameters of a function',
    'describe it',
    'tell me more about the second one',
  ],
  input,
  output,
  annotations: { readOnlyHint: true, openWorldHint: true },
  inject: SERVICES,
  async handler(args, context) {
    const { describeContract } = await importOptional(() => import('../contracts/describe.js'));
    return describeContract(args, context);
  },
});
