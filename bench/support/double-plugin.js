import { definePlugin, defineTool, z } from 'evernode-mcp-kernel';

const double = defineTool({
  name: 'double',
  description: 'Double a number.',
  input: z.object({ n: z.number() }),
  output: z.object({ n: z.number() }),
  annotations: { readOnlyHint: true, openWorldHint: false },
  handler: ({ n }) => ({ n: n * 2 }),
});

export default definePlugin({ id: 'maths', apiVersion: 1, tools: [double] });
