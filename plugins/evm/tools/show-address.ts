import { defineTool, importOptional, z } from '../../../core/index.js';
import * as field from '../schemas/inputs.js';

export const showAddress = defineTool({
  name: 'showAddress',
  description: 'Check an EVM address and give it with its EIP-55 checksum.',
  examples: [
    'my address',
    'my account',
    'show my wallet',
    'which account am I connected with?',
    'what is the address of my wallet?',
    'checksum the address 0x…',
    'my address on Base',
    'which wallet am I using?',
  ],
  input: z.object({ address: field.name.describe('0x address') }),
  output: z.object({ address: z.string() }),
  annotations: { readOnlyHint: true, openWorldHint: false },
  async handler({ address }) {
    const { parseAddress } = await importOptional(() => import('../chain/addresses.js'));
    return { address: parseAddress(address) };
  },
});
