import { onCalls } from '../../queries/nodes.js';
import { defineRule } from '../../rule.js';
import { accessOf, isObjectView, isSortedOrCounted } from './collections.js';
import { ORDER_IS_SPECIFIED, SORT_FIRST } from './collections.js';

export const iterationOrder = defineRule({
  id: 'iteration-order',
  severity: 'low',
  strict: true,
  why: `This goes through an object, a Map or a Set in insertion order. ${ORDER_IS_SPECIFIED}`,
  fix: SORT_FIRST,
  visitor: (context) => ({
    ...onCalls((node) => {
      if (isObjectView(context, node) && !isSortedOrCounted(context, node))
        context.report({ node });
    }),
    ForOfStatement({ right }) {
      if (accessOf(context, right) === 'direct') context.report({ node: right });
    },
  }),
});
