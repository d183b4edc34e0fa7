import { defineRule } from 'evernode-mcp-kernel/determinism';

// The rule only names the source. The checker follows the value to state or to an output.
export const generatedName = defineRule({
  id: 'generated-name',
  severity: 'high',
  why: '{{source}} picks another value on every node.',
  fix: 'Pick from a fixed list, with an index taken from ctx.lclHash.',
  sources: [{ call: 'unique-names-generator.uniqueNamesGenerator' }],
});
