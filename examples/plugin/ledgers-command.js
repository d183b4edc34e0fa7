import { defineCommand, TOOLS, z } from 'evernode-mcp-kernel';

export const ledgersCommand = defineCommand({
  name: 'ledgers',
  description: 'turn minutes into ledgers',
  input: z.object({
    minutes: z.int().describe('the duration'),
    roundtime: z.int().optional().describe("the cluster's round time"),
  }),
  arguments: ['minutes'],
  valueNames: { roundtime: 'ms' },
  inject: { tools: TOOLS },
  async run({ minutes, roundtime }, { tools, terminal }) {
    const { ledgers } = await tools.call('ledgers_for', { minutes, roundtime_ms: roundtime });
    terminal.print(`${ledgers} ledgers`);
  },
});
