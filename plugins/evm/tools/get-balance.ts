import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';
import { onNetwork } from '../schemas/outputs.js';

const input = z.object({ address: field.address, networkName: field.networkName });

const output = z.object({
  ...onNetwork,
  address: z.string(),
  balance: z.string().describe('In whole coins, exact'),
  wei: z.string(),
});

export type BalanceInput = z.output<typeof input>;
export type BalanceOutput = z.input<typeof output>;

export const getBalance = defineTool({
  name: 'getBalance',
  description: "Read an account's balance of an EVM network's native coin.",
  examples: [
    'my balance',
    'the balance of 0x… on Base',
    'how much ETH do I have?',
    'how much do I have?',
    'how much money is in my wallet?',
    'how many tokens does 0x… have?',
    'what is in my account on Polygon?',
    'do I have any ETH?',
    'my coins',
    'what is my wallet worth?',
    'what is left in my account today?',
    'the ETH in 0x…',
    'how much ETH is in my wallet?',
  ],
  input,
  output,
  annotations: { readOnlyHint: true, openWorldHint: true },
  inject: SERVICES,
  async handler(args, context) {
    const { readBalance } = await importOptional(() => import('../reads/account.js'));
    return readBalance(args, context);
  },
});
