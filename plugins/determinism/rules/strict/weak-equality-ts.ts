import { isCallOf, onCalls } from '../../queries/nodes.js';
import { defineRule } from '../../rule.js';

export const weakEqualityTs = defineRule({
  id: 'weak-equality-ts',
  severity: 'low',
  strict: true,
  why:
    "Date() without new ignores its arguments, and gives this node's time as text. " +
    'It does split the nodes if it reaches state or an output.',
  fix: 'Write: new Date(ctx.timestamp).toISOString().',
  visitor: (context) =>
    onCalls((node) => {
      if (isCallOf(context, node, 'Date')) context.report({ node });
    }),
});
