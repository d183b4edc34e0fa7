import { defineTool } from '../../../core/index.js';
import { settlementInput, settlementOutput } from '../schema.js';

export const generateSettlement = defineTool({
  name: 'generate_settlement',
  description:
    'Generate the code that lets a contract take deposits and multisign payouts on Xahau, each once. ' +
    'Also gives the unsigned SignerListSet, and the xahc commands that build, prove and install a ' +
    'spending-limit Hook. Signs and submits nothing, and gives no safety verdict.',
  input: settlementInput,
  output: settlementOutput,
  annotations: { title: 'Generate Xahau settlement', readOnlyHint: true, openWorldHint: false },
  async handler(input) {
    const { generate } = await import('../generate.js');
    return generate(input);
  },
});
