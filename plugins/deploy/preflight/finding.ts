import { z } from '../../../core/index.js';

export const SEVERITIES = ['high', 'medium', 'low'] as const;

export const findingSchema = z.object({
  rule: z.string(),
  severity: z.enum(SEVERITIES),
  file: z.string().describe('A path, or "(plan)"'),
  line: z.number().describe('From 1; 0 for the whole file'),
  column: z.number(),
  snippet: z.string(),
  why: z.string(),
  fix: z.string(),
});

export type Finding = z.output<typeof findingSchema>;
export type Severity = Finding['severity'];
export type Place = Pick<Finding, 'file' | 'line' | 'column' | 'snippet'>;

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
