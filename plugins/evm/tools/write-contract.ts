import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import { compilerMessage, finding, savedFile } from '../schemas/outputs.js';

const output = z.object({
  contractName: z.string(),
  ...savedFile,
  source: z.string(),
  compiled: z.boolean(),
  attempts: z.int(),
  model: z.string(),
  messages: z.array(compilerMessage),
  findings: z.array(finding),
  warning: z.string(),
});

export type WriteOutput = z.input<typeof output>;

export const writeContract = defineTool({
  name: 'writeContract',
  description:
    'Have the configured language model write a Solidity contract. Compiles it, has errors mended, audits it and saves it.',
  examples: [
    'write a Solidity contract',
    'generate an ERC20 token called Gold',
    'I need a contract',
    'write a contract',
    'create a contract',
    'build a token',
    'design a contract',
    'create an NFT contract',
    'code a contract',
    'write Solidity code',
    'the Solidity code for a token',
    'I want Solidity code',
    'write a token',
  ],
  input: z.object({
    userMessage: z.string().trim().min(1).max(20_000).describe('What the contract should do'),
  }),
  output,
  annotations: {
    readOnlyHint: false,
    destructiveHint: false,
    idempotentHint: false,
    openWorldHint: true,
  },
  inject: SERVICES,
  timeoutMs: 600_000,
  async handler(args, context) {
    const { writeWithModel } = await importOptional(() => import('../writer/write.js'));
    return writeWithModel(args.userMessage, context);
  },
});
