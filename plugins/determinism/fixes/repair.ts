import { judge, type Checker } from '../judge.js';
import type { Project } from '../project/project.js';
import type { Draft } from '../report/draft.js';
import type { Rule } from '../rule.js';
import { REPEATED_RULE } from '../schemas.js';
import { offerRepairs } from './offer.js';
import { proveRepairs } from './prove.js';

/** What `check` runs on a contract. */
export function checkersOf({
  rules,
  apiRules,
}: {
  rules: readonly Rule[];
  apiRules: readonly Rule[];
}): Checker[] {
  return [
    { rules, readsPackages: true },
    { rules: apiRules.filter(({ id }) => id !== REPEATED_RULE), readsPackages: false },
  ];
}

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
