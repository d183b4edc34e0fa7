import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';
import { prepared } from '../schemas/outputs.js';

const input = z.object({
  address: field.name.describe("The sender's address or ENS name"),
  to: field.name.describe("The recipient's address or ENS name"),
  amount: field.amount.describe('In whole coins, such as 0.05'),
  networkName: field.networkName,
});

export type TransferInput = z.output<typeof input>;

export const prepareTransaction = defineTool({
  name: 'prepareTransaction',
  description:
    "Prepare and simulate a transfer of an EVM network's native coin, for the user's wallet to sign. Sends nothing.",
  examples: [
    'send 0.1 ETH to 0x…',
    'send 1 to 0x…',
    'pay name.eth 2 ETH on Base',
    'prepare a transaction to 0x…',
    'make a payment of 2 POL from my wallet',
    'send money to an address',
    'I want to make a transaction',
    'give 0x… 1 ETH',
    'send ETH',
    'send funds',
    'deposit 1 ETH to 0x…',
    'send a transaction',
    'send 100 gwei',
  ],
  input,
  output: prepared,
  annotations: { readOnlyHint: true, openWorldHint: true },
  inject: SERVICES,
  async handler(args, context) {
    const { prepareTransfer } = await importOptional(() => import('../prepare/transfer.js'));
    return prepareTransfer(args, context);
  },
});
