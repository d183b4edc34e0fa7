import { defineRule } from '../../rule.js';
import { accessOf, ORDER_IS_SPECIFIED, SORT_FIRST } from './collections.js';

export const iterationOrderAlias = defineRule({
  id: 'iteration-order-alias',
  severity: 'low',
  strict: true,
  why: `This variable stands for a Map, a Set or an unsorted view. ${ORDER_IS_SPECIFIED}`,
  fix: SORT_FIRST,
  visitor: (context) => ({
    ForOfStatement({ right }) {
      if (accessOf(context, right) === 'alias') context.report({ node: right });
    },
  }),
});
