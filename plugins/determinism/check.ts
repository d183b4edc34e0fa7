import { Workspace } from '../../core/index.js';
import { isCode, runtimePartOf } from '../hotpocket/index.js';
import { judge, withinStack } from './judge.js';
import { openInput } from './project/open.js';
import type { Draft } from './report/draft.js';
import { findingsOf } from './report/findings.js';
import { headline, notesOn } from './report/summary.js';
import type { Rule } from './rule.js';
import { runtimeFaults } from './runtime-faults.js';
import { MAX_FINDINGS, type CheckInput, type CheckOutput } from './schemas.js';

export interface CheckOptions {
  subject?: 'determinism' | 'contract-API';
  workspace?: Pick<Workspace, 'open'>;
}

/** Runs rules on a source or a project. */
export async function check(
  input: CheckInput,
  rules: readonly Rule[],
  { subject = 'determinism', workspace = new Workspace() }: CheckOptions = {},
): Promise<CheckOutput> {
  const checker = { rules, readsPackages: subject === 'determinism' };
  const project = await openInput(input, workspace, checker.readsPackages ? rules : undefined);
  const { analysis, suppressed, ...judged } = withinStack(() =>
    judge(project, checker, { isStrict: input.strict }),
  );
  let { drafts } = judged;
  if (
    input.edits &&
    drafts.some(({ site, rule }) => site && rules.some(({ id, mend }) => mend && id === rule))
  ) {
    const { judgeAndRepair } = await import('./fixes/repair.js');
    drafts = withinStack(() => judgeAndRepair(project, [checker], input.strict));
  }
  if (subject === 'determinism') drafts = [...drafts, ...runtimeFaults(project.model)];
  // What the runtime keeps to its own node is nothing for the builder to act on.
  const isRoutine = ({ severity, file }: Draft): boolean =>
    !input.strict && severity === 'low' && runtimePartOf(project.model, file) !== undefined;
  const findings = findingsOf(
    project,
    drafts.filter((draft) => !isRoutine(draft)),
  );
  const hasRoutine = drafts.some(isRoutine);

  const { model, parsed } = project;
  const skippedFiles = model
    .ownFiles()
    .filter((file) => isCode(file) && !parsed.has(file) && !runtimePartOf(model, file));
  const largePackages = [...model.packages.tooLarge];
  const notes = notesOn(findings, {
    ...analysis,
    skippedFiles,
    largePackages,
    suppressed,
    hasRoutine,
  });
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
