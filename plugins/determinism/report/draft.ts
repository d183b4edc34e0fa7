import type { Place } from '../project/project.js';
import type { Finding, TraceStep } from '../../hotpocket/index.js';

/** A finding before it gets its snippet. */
export type Draft = Omit<Finding, 'snippet'> & { trace: TraceStep[] };

export function draftAt(
  { file, line, column }: Place,
  details: Pick<Finding, 'rule' | 'severity' | 'why' | 'fix'>,
  note = 'here',
): Draft {
  return { file, line, column, ...details, trace: line > 0 ? [{ file, line, note }] : [] };
}
