import { defineTool, z } from '../../../core/index.js';
import { TEMPLATES } from '../template.js';

export const listTemplates = defineTool({
  name: 'list_templates',
  description: 'List the HotPocket contract templates that generate_contract can write.',
  examples: [
    'list the templates',
    'which HotPocket templates are available?',
    'what kinds of dApp are there?',
  ],
  input: z.object({}),
  output: z.object({
    templates: z.array(z.string()),
    details: z.array(
      z.object({ name: z.string(), description: z.string(), holdsMoney: z.boolean() }),
    ),
  }),
  annotations: { title: 'List contract templates', readOnlyHint: true, openWorldHint: false },
  inject: { templates: TEMPLATES },
  handler: (_input, { templates }) => ({
    templates: templates.map(({ name }) => name),
    details: templates.map(({ name, description, runtime }) => ({
      name,
      description,
      holdsMoney: runtime === 'money',
    })),
  }),
});
