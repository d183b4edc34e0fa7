import { isCallerChosen } from '../access.js';
import type { Rule } from './rule.js';

export const unguardedWithdrawal: Rule = {
  id: 'unguarded-withdrawal',
  fix: 'Restrict the function to the owner, or pay callers only what is theirs.',
  check: ({ calls, isExposed }, { access }) =>
    calls
      .filter(
        ({ ether, target, before }) =>
          isExposed && ether?.is === 'balance' && isCallerChosen(target, before),
      )
      // A prize is paid in the same way, but only after some test.
      .filter(
        ({ target, before }) =>
          !access.isGuarded(before) && before.checked.every((name) => target.inputs.includes(name)),
      )
      .map(({ site }) => ({
        severity: 'high',
        site,
        message: "Anyone can take the contract's whole balance.",
      })),
};
