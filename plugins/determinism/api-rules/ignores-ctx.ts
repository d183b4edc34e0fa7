import { contractFunctionsOf, surveying, usesFirstParameter } from '../queries/contract.js';
import { defineRule } from '../rule.js';

export const ignoresCtx = defineRule({
  id: 'ignores-ctx',
  severity: 'high',
  why: 'The contract function never uses its ctx, so it sees no user, input or ledger.',
  fix: 'Take ctx as its first parameter, and read inputs through ctx.users.',
  visitor: (context) =>
    surveying(context, ({ inits }) => {
      const functions = inits.flatMap((init) => contractFunctionsOf(context, init));
      const [node] = functions;
      if (!node || functions.some(usesFirstParameter(context))) return;
      context.report({ trace: [{ node, note: 'the contract function' }] });
    }),
});
