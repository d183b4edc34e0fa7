import { isAlwaysCaught } from '../queries/guards.js';
import { isCallOf, onCalls } from '../queries/nodes.js';
import { defineRule } from '../rule.js';

export const nplInReadRequest = defineRule({
  id: 'npl-in-read-request',
  severity: 'medium',
  why: 'A read request can reach this call. It runs on one node with no NPL, so the call throws.',
  fix: 'Use ctx.unl.onMessage and ctx.unl.send only if (!ctx.readonly).',
  visitor: (context) =>
    onCalls((node) => {
      if (!isCallOf(context, node, /^ctx\.unl\.(onMessage|send)$/)) return;
      if (!context.isReached(node, 'readonly')) return;
      context.report({
        node,
        cause: 'no guard',
        severity: isAlwaysCaught(context, node) ? 'low' : 'medium',
      });
    }),
});
