import { defineTool } from '../../../core/index.js';
import { settlementInput, settlementOutput } from '../schema.js';

export const generateSettlement = defineTool({
  name: 'generate_settlement',
  description:
    'Generate the code that lets a contract take deposits and multisign payouts on Xahau, each once. ' +
    'Also gives the unsigned SignerListSet, and the xahc commands that build, prove and install a ' +
    'spending-limit Hook. Signs and submits nothing, and gives no safety verdict.',
  examples: [
    'add settlement with a limit of 5000000 drops',
    'generate Xahau payouts for the escrow',
    'let it pay out at most 5 XAH, with a guardrail',
  ],
  input: settlementInput,
  output: settlementOutput,
  annotations: { title: 'Generate Xahau settlement', readOnlyHint: true, openWorldHint: false },
  async handler(input) {
    const { generate } = await import('../generate.js');
    return generate(input);
  },
});
