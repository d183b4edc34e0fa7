import { isWhollyVisible, surveying } from '../queries/contract.js';
import { defineRule } from '../rule.js';

export const usersNotListed = defineRule({
  id: 'users-not-listed',
  severity: 'medium',
  why: 'The contract never calls ctx.users.list() or ctx.users.find(), so no input reaches it.',
  fix: 'Go through the users: for (const user of ctx.users.list()) { … }.',
  visitor: (context) =>
    surveying(context, (survey) => {
      const { callOf, doesOwnWork, touchesInputs } = survey;
      if (!isWhollyVisible(context, survey)) return;
      if (callOf('ctx.users.list') || callOf('ctx.users.find')) return;
      // A contract that only works by the ledger has no need of users.
      const mayBeMeant = doesOwnWork && !touchesInputs && !callOf('ctx.users.read');
      context.report({ severity: mayBeMeant ? 'low' : 'medium' });
    }),
});
