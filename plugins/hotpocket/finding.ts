import { z } from '../../core/index.js';

/** Worst first. */
export const SEVERITIES = ['high', 'medium', 'low'] as const;

/** Lines and columns count from 1, and the end is the first character left out. */
const range = {
  file: z.string(),
  line: z.number(),
  column: z.number(),
  endLine: z.number(),
  endColumn: z.number(),
};

const editSchema = z.object({ ...range, text: z.string() });
const traceStepSchema = z.object({ file: z.string(), line: z.number(), note: z.string() });

export const findingSchema = z.object({
  ...range,
  line: range.line.describe('From 1; 0 for the whole file'),
  endLine: range.endLine.optional(),
  endColumn: range.endColumn.optional(),
  snippet: z.string(),
  rule: z.string(),
  severity: z.enum(SEVERITIES),
  why: z.string(),
  fix: z.string(),
  trace: z.array(traceStepSchema).optional().describe('From the source to the sink'),
  reaches: z.array(traceStepSchema).optional().describe('Further sinks'),
  alsoAt: z.array(traceStepSchema).optional().describe('Further places with this cause'),
  editTitle: z.string().optional(),
  edits: z.array(editSchema).optional(),
  suggestedEdits: z.array(editSchema).optional().describe('Only once fix has been read'),
});

export type Finding = z.output<typeof findingSchema>;
export type Severity = Finding['severity'];
export type Edit = z.output<typeof editSchema>;
export type TraceStep = z.output<typeof traceStepSchema>;
export type Place = Pick<Finding, keyof typeof range | 'snippet'>;

export const wholeFile = (file: string): Place => ({
  file,
  line: 0,
  column: 0,
  snippet: '(whole file)',
});

/** The snippet is given, not cut from the line, since the rest of a line may hold a secret. */
export function placeAt(file: string, text: string, offset: number, snippet: string): Place {
  const before = text.slice(0, offset);
  const lineStart = before.lastIndexOf('\n') + 1;
  return { file, line: before.split('\n').length, column: offset - lineStart + 1, snippet };
}

type Ranked = Pick<Finding, 'severity' | 'file' | 'line' | 'column'>;

export const bySeverity = (a: Ranked, b: Ranked): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);

export const bySeverityAndPlace = (a: Ranked, b: Ranked): number =>
  bySeverity(a, b) ||
  Number(a.file > b.file) - Number(a.file < b.file) ||
  a.line - b.line ||
  a.column - b.column;

export function countBySeverity(findings: readonly Ranked[]): Record<Severity, number> {
  const counts = { high: 0, medium: 0, low: 0 };
  for (const { severity } of findings) counts[severity]++;
  return counts;
}

/** Such as "1 high, 0 medium, 2 low". */
export function describeCounts(findings: readonly Ranked[]): string {
  const counts = countBySeverity(findings);
  return SEVERITIES.map((level) => `${counts[level]} ${level}`).join(', ');
}
