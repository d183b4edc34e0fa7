import { defineTool, importOptional, z } from '../../../core/index.js';
import { SERVICES } from '../context.js';
import * as field from '../schemas/inputs.js';
import { erc20, onNetwork } from '../schemas/outputs.js';

const input = z.object({
  address: field.address,
  token: field.token,
  networkName: field.networkName,
});

const output = z.object({
  ...onNetwork,
  address: z.string(),
  token: erc20,
  balance: z.string().describe('In whole tokens, exact'),
  units: z.string(),
});

export type TokenBalanceInput = z.output<typeof input>;
export type TokenBalanceOutput = z.input<typeof output>;

export const getTokenBalance = defineTool({
  name: 'getTokenBalance',
  description: "Read an account's balance of an ERC-20 token.",
  examples: ['my USDC balance', 'how much DAI does 0x… have?', 'my balance of the token 0x…'],
  input,
  output,
  annotations: { readOnlyHint: true, openWorldHint: true },
  inject: SERVICES,
  async handler(args, context) {
    const { readTokenBalance } = await importOptional(() => import('../contracts/tokens.js'));
    return readTokenBalance(args, context);
  },
});
