import { defineTool, z } from '../../../core/index.js';
import { recommendationSchema } from '../recommend/schema.js';
import { TEMPLATES } from '../template.js';

const MAX_LENGTH = 20_000;

export const recommendPattern = defineTool({
  name: 'recommend_pattern',
  description:
    'Turn a plain description of a dApp into the templates to start from, a node count, a state ' +
    'model, its oracle and settlement needs, and what could break consensus.',
  examples: [
    'recommend a pattern',
    'which template fits my idea?',
    'I want a dApp that rents out bikes',
    'build a dApp',
    'I need a dApp',
    'design a HotPocket app',
    'which pattern should I use?',
  ],
  input: z.object({
    use_case: z.string().max(MAX_LENGTH).describe('What the dApp should do, in English'),
  }),
  output: recommendationSchema,
  annotations: { title: 'Recommend a contract pattern', readOnlyHint: true, openWorldHint: false },
  inject: { templates: TEMPLATES },
  async handler({ use_case }, { templates }) {
    const { recommend } = await import('../recommend/recommend.js');
    return recommend(use_case, templates);
  },
});
