import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';
import { decodedCall, onNetwork } from '../schemas/outputs.js';

const input = z.object({ hash: field.hash, networkName: field.networkName, abi: field.abi });

const output = z.object({
  ...onNetwork,
  hash: z.string(),
  status: z.enum(['pending', 'success', 'failed', 'unknown']),
  from: z.string(),
  to: z.string().optional(),
  contractAddress: z.string().optional(),
  nonce: z.int(),
  value: z.string(),
  valueWei: z.string(),
  gasLimit: z.string(),
  gasUsed: z.string().optional(),
  gasPriceGwei: z.string().optional(),
  fee: z.string().optional(),
  feeWei: z.string().optional(),
  blockNumber: z.int().optional(),
  time: z.string().optional(),
  confirmations: z.int().optional(),
  selector: z.string().optional(),
  call: decodedCall.optional(),
  revertReason: z.string().optional().describe('From a replay on the state before its block'),
  logs: z.array(
    z.object({
      address: z.string(),
      event: decodedCall.optional(),
      topics: z.array(z.string()).optional(),
      data: z.string().optional(),
    }),
  ),
  link: z.string().optional(),
  notes: z.array(z.string()),
});

export type DetailsInput = z.output<typeof input>;
export type DetailsOutput = z.input<typeof output>;

export const getTransactionDetails = defineTool({
  name: 'getTransactionDetails',
  description:
    'Read one transaction: its parties, value, fee and status, with its call and logs decoded.',
  examples: [
    'the details of a transaction',
    'look up this hash on Base',
    'check the transaction with this hash',
    'the status of the transaction',
    'did my transaction go through, or fail?',
    'was it confirmed and mined?',
    'explain what happened in this transaction',
    'how much gas did that transaction use?',
    'who sent this hash, and what value and fee were paid?',
    'look up the hash',
    'analyze the transaction: which block is it in, and why did it fail?',
  ],
  input,
  output,
  annotations: { readOnlyHint: true, openWorldHint: true },
  inject: SERVICES,
  async handler(args, context) {
    const { readDetails } = await importOptional(() => import('../reads/transaction-details.js'));
    return readDetails(args, context);
  },
});
