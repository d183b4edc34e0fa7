import type { Rule } from './rule.js';

export const unguardedSelfdestruct: Rule = {
  id: 'unguarded-selfdestruct',
  fix: 'Remove selfdestruct, or restrict the function to the owner.',
  check: ({ selfdestructs, isExposed }, { access }) =>
    selfdestructs
      .filter(({ before }) => isExposed && !access.isGuarded(before))
      .map(({ site }) => ({
        severity: 'high',
        site,
        message:
          "Anyone can reach this selfdestruct, which sends away the contract's whole balance and, before Cancun, deletes it.",
      })),
};
