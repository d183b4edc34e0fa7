import { bySeverityAndPlace } from '../hotpocket/index.js';
import { DeterminismError } from './errors.js';
import { analyse, type Analysis } from './flow/analyse.js';
import type { Project } from './project/project.js';
import { draftAt, type Draft } from './report/draft.js';
import { applySuppressions } from './report/suppressions.js';
import type { Rule } from './rule.js';
import { runVisitors } from './visitors.js';

/** A set of rules, and how they look at a project. */
export interface Checker {
  rules: readonly Rule[];
  /** The rules of the API judge what the project itself does, so for them a package stays shut. */
  readsPackages: boolean;
}

export interface Judgement {
  /** Worst first, without those that a comment excuses. */
  drafts: Draft[];
  suppressed: number;
  analysis: Analysis;
}

function parseErrors(project: Project): Draft[] {
  return [...project.parsed].flatMap(([file, { fault }]) => {
    if (!fault) return [];
    return draftAt(
      { file, line: fault.line, column: fault.column + 1 },
      {
        rule: 'parse-error',
        severity: 'high',
        why: `The file does not parse: ${fault.message}. The rest was scanned as well as it could be.`,
        fix: 'Correct the syntax, and check again.',
      },
    );
  });
}

/** Worst first, and one for each rule and position. */
function inOrder(drafts: readonly Draft[]): Draft[] {
  const sorted = drafts.toSorted(bySeverityAndPlace);
  const seen = new Set<string>();
  return sorted.filter(({ rule, file, line, column }) => {
    const key = `${rule} ${line}:${column} ${file}`;
    return !seen.has(key) && seen.add(key);
  });
}

export function judge(
  project: Project,
  { rules: all, readsPackages }: Checker,
  { isStrict = false, wantsFacts = false } = {},
): Judgement {
  const rules = all.filter((rule) => isStrict || !rule.strict);
  const visiting = rules.filter((rule) => rule.visitor);
  const analysis = analyse(project, rules, {
    isStrict,
    readsPackages,
    wantsFacts: wantsFacts || visiting.length > 0,
  });
  const visited = visiting.length > 0 ? runVisitors(project, visiting, analysis) : [];
  const drafts = inOrder([...parseErrors(project), ...analysis.drafts, ...visited]);
  const { kept, suppressed } = applySuppressions(project, drafts);
  return { drafts: inOrder(kept), suppressed, analysis };
}

/** Runs work that recurses as deeply as the source nests. */
export function withinStack<T>(work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (!(cause instanceof RangeError && cause.message.includes('call stack'))) throw cause;
    throw new DeterminismError(
      'NESTING_TOO_DEEP',
      'The source is nested too deeply to be analysed.',
      {
        hint: 'Check the source that people wrote, not a bundle, and move deep literals to JSON files.',
        cause,
      },
    );
  }
}
