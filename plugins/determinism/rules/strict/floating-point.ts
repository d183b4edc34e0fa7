import { isCallOf, onCalls } from '../../queries/nodes.js';
import { defineRule } from '../../rule.js';

export const floatingPoint = defineRule({
  id: 'floating-point',
  severity: 'low',
  strict: true,
  why:
    'Floating-point arithmetic is exactly specified, so this cannot split the nodes. ' +
    'It does round, which matters for money.',
  fix: 'Keep amounts as whole drops in a BigInt, and rates as whole basis points.',
  visitor: (context) => ({
    NumericLiteral(node) {
      if (!Number.isInteger(node.value)) context.report({ node });
    },
    ...onCalls((node) => {
      if (isCallOf(context, node, /^(Number\.)?parseFloat$/)) context.report({ node });
    }),
  }),
});
