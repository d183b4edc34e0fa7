import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';
import { erc20, prepared } from '../schemas/outputs.js';

const input = z.object({
  address: field.name.describe("The sender's address or ENS name"),
  to: field.name.describe("The recipient's address or ENS name"),
  token: field.token,
  amount: field.amount.describe('In whole tokens, such as 12.5'),
  networkName: field.networkName,
});

const output = prepared.extend({ token: erc20 });

export type TokenTransferInput = z.output<typeof input>;
export type TokenTransferOutput = z.input<typeof output>;

export const prepareTokenTransfer = defineTool({
  name: 'prepareTokenTransfer',
  description:
    "Prepare and simulate an ERC-20 transfer, for the user's wallet to sign. Sends nothing.",
  examples: ['send 5 USDC to 0x…', 'transfer 10 tokens to name.eth on Base', 'pay 0x… 20 DAI'],
  input,
  output,
  annotations: { readOnlyHint: true, openWorldHint: true },
  inject: SERVICES,
  async handler(args, context) {
    const { prepareTokenTransfer } = await importOptional(() => import('../contracts/tokens.js'));
    return prepareTokenTransfer(args, context);
  },
});
