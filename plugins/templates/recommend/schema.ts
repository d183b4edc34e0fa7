import { z } from '../../../core/index.js';

const need = z.object({ needed: z.boolean(), how: z.string().optional() });

export const recommendationSchema = z.object({
  pattern: z.string(),
  fits: z.boolean().describe('False if no template matches the description'),
  template: z.string().describe('The one to give generate_contract; blank if none fits'),
  matches: z
    .array(z.object({ template: z.string(), description: z.string(), words: z.array(z.string()) }))
    .describe('Every template called for, the best first, with the words that matched'),
  nodes: z.string(),
  nodeCount: z.int(),
  threshold: z.int(),
  faultsTolerated: z.int().describe('Nodes that may be down at that count and threshold'),
  stateModel: z.string(),
  oracle: need,
  settlement: need,
  determinismNotes: z.array(z.string()),
  notes: z.array(z.string()).describe('All the advice, as sentences'),
});

export type Recommendation = z.output<typeof recommendationSchema>;
