import { defineTool, z } from '../../../core/index.js';
import { ERROR_CATALOGUES, ERROR_KINDS } from '../explain/extension-point.js';

const explanation = z.object({
  cause: z.string(),
  fix: z.string(),
  id: z.string(),
  kind: z.enum(ERROR_KINDS).describe('A fallback knows only the family of the error'),
  line: z.number(),
  evidence: z.string().describe('The line that matched, with secrets masked'),
  count: z.number(),
  recovered: z.boolean().optional().describe('A later line shows that this has passed'),
});

const output = z.object({
  matched: z.boolean(),
  explanations: z.array(explanation).optional().describe('The likeliest root cause first'),
  unexplained: z
    .array(z.object({ line: z.number(), text: z.string() }))
    .optional()
    .describe('Up to five other lines that look like errors'),
  message: z.string().optional(),
});

export type Explanation = z.output<typeof explanation>;
export type Explained = z.output<typeof output>;

export const explainError = defineTool({
  name: 'explain_error',
  description:
    'Give the cause and fix of an error from HotPocket, hpdevkit, evdevkit, a host, Xahau or the ' +
    'Node and Docker tools around them. Takes one message or a whole log; root cause first.',
  examples: [
    'explain this error',
    'what does the error mean?',
    'evdevkit fails',
    'why did hpdevkit fail?',
    'what does tecNO_PERMISSION mean?',
    'error',
  ],
  input: z.object({
    error_text: z.string().max(2_000_000).describe('A message or a log, as it was printed'),
  }),
  output,
  annotations: { title: 'Explain an error', readOnlyHint: true, openWorldHint: false },
  inject: { catalogues: ERROR_CATALOGUES },
  // Any plugin's pattern runs on any caller's text, so the deadline must be able to stop it.
  worker: true,
  timeoutMs: 30_000,
  async handler({ error_text: text }, { catalogues }) {
    const { explain } = await import('../explain/explain.js');
    return explain(text, catalogues);
  },
});
