import type { Rule } from './rule.js';

export const uncheckedCall: Rule = {
  id: 'unchecked-call',
  fix: "Revert when the result is false. For tokens, use OpenZeppelin's SafeERC20.",
  isInOneLine: true,
  check: ({ calls, usedResults }, { program }) =>
    calls
      .filter(
        ({ reportsByResult, site }) =>
          reportsByResult &&
          site.slice(-1).some((node) => program.isOwn(node) && !usedResults.has(node)),
      )
      .map(({ name, ether, site }) => ({
        severity: ether ? 'high' : 'medium',
        site,
        message: `The result of ${name} is never checked, so the function goes on as if a failed call had worked.`,
      })),
};
