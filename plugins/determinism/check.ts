import { Workspace, clip } from '../../core/index.js';
import { DeterminismError } from './errors.js';
import { analyse } from './flow/analyse.js';
import { openInput } from './project/open.js';
import type { Project } from './project/project.js';
import { draftAt, type Draft } from './report/draft.js';
import { headline, notesOn } from './report/summary.js';
import { applySuppressions } from './report/suppressions.js';
import type { Rule } from './rule.js';
import { bySeverityAndPlace, isCode, type Finding } from '../hotpocket/index.js';
import { MAX_FINDINGS, type CheckInput, type CheckOutput } from './schemas.js';
import { runVisitors } from './visitors.js';

const SNIPPET_LENGTH = 120;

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

function withSnippet(draft: Draft, project: Project): Finding {
  const line = draft.line === 0 ? '(whole source)' : project.lineAt(draft).trim();
  return { ...draft, snippet: clip(line, SNIPPET_LENGTH) };
}

function judge(
  project: Project,
  rules: readonly Rule[],
  { subject, isStrict }: { subject: string; isStrict: boolean },
): CheckOutput {
  const visiting = rules.filter((rule) => rule.visitor);
  const analysis = analyse(project, rules, { isStrict, wantsFacts: visiting.length > 0 });
  const visited = visiting.length > 0 ? runVisitors(project, visiting, analysis) : [];
  const drafts = inOrder([...parseErrors(project), ...analysis.drafts, ...visited]);
  const { kept, suppressed } = applySuppressions(project, drafts);
  const findings = inOrder(kept).map((draft) => withSnippet(draft, project));

  const { model, parsed } = project;
  const skippedFiles = model.ownFiles().filter((file) => isCode(file) && !parsed.has(file));
  const notes = notesOn(findings, { ...analysis, skippedFiles, suppressed });
  const unread = [...new Set([...model.unread.map(({ text }) => text), ...analysis.unread])];
  return {
    findings: findings.slice(0, MAX_FINDINGS),
    summary: [headline(findings, unread, subject), ...notes].join(' '),
    notes,
    entry: model.entry,
    ...(unread.length > 0 && { unread }),
    checkedFiles: [...parsed.keys()].sort(),
  };
}

/** Runs rules on a source or a project. `subject` names the issues in the summary. */
export async function check(
  input: CheckInput,
  rules: readonly Rule[],
  { subject = 'determinism', workspace = new Workspace() } = {},
): Promise<CheckOutput> {
  const project = await openInput(input, workspace);
  const chosen = rules.filter((rule) => input.strict || !rule.strict);
  try {
    return judge(project, chosen, { subject, isStrict: input.strict ?? false });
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
