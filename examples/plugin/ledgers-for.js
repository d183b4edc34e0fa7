import { defineTool, z } from 'evernode-mcp-kernel';

export const ledgersFor = defineTool({
  name: 'ledgers_for',
  description: 'Turn a duration into a number of ledgers, for a deadline in a contract.',
  examples: ['how many ledgers is 90 minutes?', 'ledgers in 2 days at a roundtime of 1000 ms'],
  input: z.object({
    minutes: z.int().positive(),
    roundtime_ms: z.int().positive().default(2000).describe("The cluster's consensus.roundtime."),
  }),
  output: z.object({ ledgers: z.int().describe('Rounded up. Slow rounds make it last longer.') }),
  annotations: { readOnlyHint: true, openWorldHint: false },
  handler: ({ minutes, roundtime_ms }) => ({
    ledgers: Math.ceil((minutes * 60_000) / roundtime_ms),
  }),
});
