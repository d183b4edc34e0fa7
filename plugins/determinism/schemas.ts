import { z } from '../../core/index.js';
import { dirField, findingSchema, readingFields } from '../hotpocket/index.js';

export const MAX_BYTES = 2 * 1024 * 1024;
export const MAX_FILES = 500;
export const MAX_FINDINGS = 100;
export const CHECK_TIMEOUT_MS = 30_000;

export const checkInputSchema = z.object({
  source: z.string().optional().describe('One file of JS or TS. Give this, files or dir.'),
  files: z
    .record(z.string(), z.string())
    .optional()
    .describe('A project, as path to text, with its .json and .sql files'),
  dir: dirField,
  entry: z.string().optional().describe('The file that HotPocket starts. Found if left out.'),
  strict: z.boolean().default(false).describe('Also report risky patterns, whatever the flow.'),
});

export const checkOutputSchema = z.object({
  findings: z.array(findingSchema).describe(`Worst first, at most ${MAX_FINDINGS}.`),
  summary: z.string(),
  notes: z.array(z.string()).describe('How far the check went'),
  ...readingFields,
  checkedFiles: z.array(z.string()).describe('The files that the entry reaches.'),
});

export type CheckInput = z.input<typeof checkInputSchema>;
export type CheckOutput = z.output<typeof checkOutputSchema>;
