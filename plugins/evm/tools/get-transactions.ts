import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';
import { historyEntry, onNetwork } from '../schemas/outputs.js';

const input = z.object({
  address: field.address,
  networkName: field.networkName,
  limit: z.int().min(1).max(100).default(5),
  kind: z
    .enum(['normal', 'internal', 'token'])
    .optional()
    .describe('By default normal, or internal if there are none'),
});

const output = z.object({
  ...onNetwork,
  address: z.string(),
  source: z.string().describe('etherscan, blockscout or node'),
  kind: z.enum(['normal', 'internal', 'token']),
  transactions: z.array(historyEntry),
  note: z.string().optional(),
});

export type HistoryInput = z.output<typeof input>;
export type HistoryOutput = z.input<typeof output>;

export const getTransactions = defineTool({
  name: 'getTransactions',
  description: "List an account's latest transactions, newest first.",
  examples: [
    'my transactions',
    'my history',
    'my last 3 transactions on Base',
    'the transaction history of 0x…',
    'the recent activity of my wallet',
    'my latest transaction',
    'list all the transactions made by the address 0x…',
    "the account's internal transactions",
    'review the transactions involving 0x…',
    'list the transaction of 0x…',
  ],
  input,
  output,
  annotations: { readOnlyHint: true, openWorldHint: true },
  inject: SERVICES,
  async handler(args, context) {
    const { readHistory } = await importOptional(() => import('../history/history.js'));
    return readHistory(args, context);
  },
});
