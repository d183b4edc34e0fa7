import type { Node } from '@babel/types';
import type { Finding, TraceStep } from '../../hotpocket/index.js';
import type { Repair } from '../mend.js';
import type { Place } from '../project/project.js';

/** A finding before it is grouped with others, and gets its snippet. */
export interface Draft extends Omit<Finding, 'snippet' | 'alsoAt' | 'edits' | 'suggestedEdits'> {
  trace: TraceStep[];
  /** Drafts that share this become one finding. */
  cause?: unknown;
  /** It only lists a source that reaches no sink. */
  isHarmless?: boolean;
  /** Set where edits are wanted. `isUnseen` is true if the value only goes into unknown code. */
  site?: { node: Node | undefined; name: string; isUnseen?: boolean };
  repair?: Repair;
}

export function draftAt(
  { file, line, column }: Place,
  details: Pick<Finding, 'rule' | 'severity' | 'why' | 'fix'>,
  note = 'here',
): Draft {
  return { file, line, column, ...details, trace: line > 0 ? [{ file, line, note }] : [] };
}

export function endOf(node: Node | undefined): Pick<Finding, 'endLine' | 'endColumn'> {
  const end = node?.loc?.end;
  return end ? { endLine: end.line, endColumn: end.column + 1 } : {};
}
