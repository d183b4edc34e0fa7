import { z } from '../../core/index.js';

export const MAX_BYTES = 2 * 1024 * 1024;
export const MAX_FILES = 500;
export const MAX_FINDINGS = 100;
export const CHECK_TIMEOUT_MS = 30_000;

export const severitySchema = z.enum(['high', 'medium', 'low']);

export const checkInputSchema = z.object({
  source: z.string().optional().describe('One file of JS or TS. Give this or files.'),
  files: z
    .record(z.string(), z.string())
    .optional()
    .describe('A project, as path to text, with its .sql and .json files. At most 500, and 2 MB.'),
  entry: z.string().optional().describe('The file that HotPocket starts. Found if left out.'),
  strict: z.boolean().default(false).describe('Also report risky patterns, whatever the flow.'),
});

const traceStepSchema = z.object({ file: z.string(), line: z.number(), note: z.string() });

export const findingSchema = z.object({
  file: z.string(),
  line: z.number().describe('Where the value originates, from 1. 0 for the whole source.'),
  column: z.number(),
  snippet: z.string(),
  rule: z.string(),
  severity: severitySchema,
  why: z.string(),
  fix: z.string(),
  trace: z.array(traceStepSchema).describe('From the source to the sink.'),
});

export const checkOutputSchema = z.object({
  findings: z.array(findingSchema).describe(`Worst first, at most ${MAX_FINDINGS}.`),
  summary: z.string(),
  checkedFiles: z.array(z.string()).describe('The files that the entry reaches.'),
});

export type Severity = z.output<typeof severitySchema>;
export type CheckInput = z.input<typeof checkInputSchema>;
export type CheckOutput = z.output<typeof checkOutputSchema>;
export type Finding = z.output<typeof findingSchema>;
export type TraceStep = z.output<typeof traceStepSchema>;
