import { z } from '../../core/index.js';
import { dirField, findingSchema, readingFields, type Finding } from '../hotpocket/index.js';

export const MAX_BYTES = 2 * 1024 * 1024;
export const MAX_FILES = 500;
export const MAX_FINDINGS = 100;
/** The API's name for a clock that check_determinism reports too, where a comment can excuse it. */
export const REPEATED_RULE = 'time-not-lclseqno';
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
  edits: z.boolean().default(false).describe('Also give the edits that fix_contract would make.'),
});

export const checkOutputSchema = z.object({
  findings: z.array(findingSchema).describe(`Worst first, at most ${MAX_FINDINGS}.`),
  summary: z.string(),
  notes: z.array(z.string()).describe('How far the check went'),
  ...readingFields,
  checkedFiles: z.array(z.string()).describe('The files that the entry reaches.'),
});

export const fixInputSchema = checkInputSchema
  .pick({ files: true, dir: true, entry: true })
  .extend({
    unsafe: z.boolean().default(false).describe('Apply the suggestions too'),
    dryRun: z.boolean().default(false).describe('With dir, write nothing'),
  });

// Whole findings, with only their first fields spelled out: the full schema, thrice, would swell tools/list.
const findingsSchema = z.array(
  findingSchema.pick({ file: true, line: true, rule: true, severity: true }).loose(),
);

export const fixOutputSchema = z.object({
  summary: z.string(),
  files: z.record(z.string(), z.string()).describe('Those that changed, as path to text'),
  fixed: findingsSchema,
  suggested: findingsSchema.describe('Those of remaining that unsafe would fix'),
  remaining: findingsSchema.describe('The high and medium findings afterwards'),
  verified: z.enum(['checked', 'simulated']).describe('simulated: the nodes then agreed too'),
  simulation: z
    .object({ before: z.string(), replay: z.string().optional(), search: z.string() })
    .optional()
    .describe('Verdicts: a search before the fix, its fork replayed after, and a new search'),
  ...readingFields,
});

export type FixInput = z.input<typeof fixInputSchema>;
type FindingLists = Record<'fixed' | 'suggested' | 'remaining', Finding[]>;
export type FixOutput = Omit<z.output<typeof fixOutputSchema>, keyof FindingLists> & FindingLists;
export type CheckInput = z.input<typeof checkInputSchema>;
export type CheckOutput = z.output<typeof checkOutputSchema>;
