import { judge, type Checker } from '../judge.js';
import type { Project } from '../project/project.js';
import type { Draft } from '../report/draft.js';
import { offerRepairs } from './offer.js';
import { proveRepairs } from './prove.js';

/** The findings of some checkers, each with the repair that all of them accept, if it has one. */
export function judgeAndRepair(
  project: Project,
  checkers: readonly Checker[],
  isStrict = false,
): Draft[] {
  const drafts = checkers.flatMap((checker) => {
    const { drafts: found, analysis } = judge(project, checker, { isStrict, wantsFacts: true });
    offerRepairs(project, found, { rules: checker.rules, analysis });
    return found;
  });
  proveRepairs(project, drafts, (changed) =>
    checkers.flatMap((checker) => judge(changed, checker).drafts),
  );
  return drafts;
}
