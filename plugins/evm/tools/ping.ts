import { defineTool, z } from '../../../core/index.js';

export const ping = defineTool({
  name: 'ping',
  description: 'Check that the EVM tools answer.',
  examples: ['ping'],
  input: z.object({}),
  output: z.object({ message: z.literal('pong') }),
  annotations: { readOnlyHint: true, openWorldHint: false },
  handler: () => ({ message: 'pong' as const }),
});
