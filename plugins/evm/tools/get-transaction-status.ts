import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';
import { onNetwork } from '../schemas/outputs.js';

const input = z.object({
  hash: field.hash,
  networkName: field.networkName,
  from: field.optional(
    field.name,
    'With nonce, lets a replaced transaction be told from an unknown one',
  ),
  nonce: z.int().min(0).optional(),
});

const output = z.object({
  ...onNetwork,
  hash: z.string(),
  status: z.enum(['pending', 'success', 'failed', 'replaced', 'unknown']),
  from: z.string().optional(),
  nonce: z.int().optional(),
  blockNumber: z.int().optional(),
  contractAddress: z.string().optional(),
  link: z.string().optional(),
  callDigest: z.string().optional().describe('Of its recipient, value and data'),
  replacedBy: z
    .object({ hash: z.string(), callDigest: z.string() })
    .optional()
    .describe('What was mined with its nonce. A sped-up copy has the same callDigest'),
});

export type StatusInput = z.output<typeof input>;
export type StatusOutput = z.input<typeof output>;

export const getTransactionStatus = defineTool({
  name: 'getTransactionStatus',
  description:
    'Tell whether a transaction is pending, mined, failed or replaced. Cheap enough to poll.',
  input,
  output,
  annotations: { readOnlyHint: true, openWorldHint: true },
  inject: SERVICES,
  async handler(args, context) {
    const { readStatus } = await importOptional(() => import('../reads/transaction-status.js'));
    return readStatus(args, context);
  },
});
