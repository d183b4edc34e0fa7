import type { Project } from '../project/project.js';
import type { Draft } from '../report/draft.js';
import type { Rule } from '../rule.js';
import type { Facts } from './facts.js';

export interface Analysis {
  drafts: Draft[];
  facts: Facts;
  isFragment: boolean;
  isApproximate: boolean;
  missingModules: string[];
}

export const analyse: (
  project: Project,
  rules: readonly Rule[],
  options: { wantsFacts: boolean },
) => Analysis = (project) => {
  for (const entry of project.entries) project.parse(entry);
  const none = (): [] => [];
  const queries = {
    namesOf: none,
    kindsOf: none,
    functionsOf: none,
    creatorsOf: none,
    constantsOf: none,
    placesOf: none,
    callersOf: none,
    isReached: () => true,
  };
  return {
    drafts: [],
    facts: { queries: () => queries },
    isFragment: false,
    isApproximate: false,
    missingModules: [],
  };
};
