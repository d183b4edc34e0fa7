import type { Node } from '@babel/types';
import { isCallOf, onCalls } from '../../queries/nodes.js';
import { defineRule } from '../../rule.js';
import { accessOf, isSortedOrCounted, ORDER_IS_SPECIFIED, SORT_FIRST } from './collections.js';

export const iterationOrderMaterialize = defineRule({
  id: 'iteration-order-materialize',
  severity: 'low',
  strict: true,
  why: `This copies a Map or a Set into a list in insertion order. ${ORDER_IS_SPECIFIED}`,
  fix: SORT_FIRST,
  visitor(context) {
    const judge = (list: Node | undefined, source: Node | undefined): void => {
      if (!list || !source || !accessOf(context, source) || isSortedOrCounted(context, list))
        return;
      context.report({ node: list });
    };
    return {
      SpreadElement: (node) => judge(context.parentOf(node), node.argument),
      ...onCalls((call) => {
        if (isCallOf(context, call, 'Array.from')) judge(call, call.arguments[0]);
      }),
    };
  },
});
