import { defineRule } from '../../rule.js';
import { accessOf, ORDER_IS_SPECIFIED, SORT_FIRST } from './collections.js';

export const iterationOrderMember = defineRule({
  id: 'iteration-order-member',
  severity: 'low',
  strict: true,
  why: `This field holds a Map or a Set, which loops in insertion order. ${ORDER_IS_SPECIFIED}`,
  fix: SORT_FIRST,
  visitor: (context) => ({
    ForOfStatement({ right }) {
      if (accessOf(context, right) === 'member') context.report({ node: right });
    },
  }),
});
