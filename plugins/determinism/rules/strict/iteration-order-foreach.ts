import { methodOf, onCalls, receiverOf } from '../../queries/nodes.js';
import { defineRule } from '../../rule.js';
import { accessOf, ORDER_IS_SPECIFIED, SORT_FIRST } from './collections.js';

export const iterationOrderForEach = defineRule({
  id: 'iteration-order-foreach',
  severity: 'low',
  strict: true,
  why: `forEach goes through a Map or a Set in insertion order. ${ORDER_IS_SPECIFIED}`,
  fix: SORT_FIRST,
  visitor: (context) =>
    onCalls((node) => {
      const receiver = methodOf(node) === 'forEach' ? receiverOf(node) : undefined;
      if (receiver && accessOf(context, receiver)) context.report({ node });
    }),
});
