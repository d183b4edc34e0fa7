import { handleInUnlOrder } from '../fixes/unl-order.js';
import { defineRule } from '../rule.js';

export const nplOrder = defineRule({
  id: 'npl-order',
  severity: 'high',
  why:
    'NPL messages arrive in a different order on each node, so the first, the last, the first few ' +
    'and the unsorted list all differ.',
  fix:
    'Wait for a message from every node (ctx.unl.count()), sort by sender, and only then choose ' +
    'or reduce. A lost message then stalls the node, which only witness reports avoid: see npl-timeout.',
  sources: [{ hazard: 'npl-arrival' }],
  mend: handleInUnlOrder,
});
