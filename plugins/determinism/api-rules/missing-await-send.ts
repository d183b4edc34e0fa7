import { awaitInTurn } from '../fixes/awaiting.js';
import type { Node } from '@babel/types';
import { callsDirectly, canRun, functionAround, isCall, isCallOf } from '../queries/nodes.js';
import { isMember, methodOf, onCalls } from '../queries/nodes.js';
import { usesOf } from '../queries/uses.js';
import type { RuleContext } from '../rule-context.js';
import { defineRule } from '../rule.js';

const PASSES_PROMISE_ON = /^(then|catch|finally|map|flatMap)$/;

/** The places where the promise of a send, or of a function that awaits it, is let go. */
function dropsOf(context: RuleContext, send: Node): Set<Node> {
  const drops = new Set<Node>();
  const promises = new Set([send]);
  const handTo = (call: Node): void => {
    if (methodOf(call) === 'forEach') drops.add(call);
    else if (PASSES_PROMISE_ON.test(methodOf(call))) promises.add(call);
  };
  const passToCallers = (awaiting: Node): void => {
    const fn = functionAround(context, awaiting);
    // Its own promise may be let go, if it reports its end through another.
    if (!fn || /\b(resolve|done|callback)\b/.test(context.textOf(fn))) return;
    for (const call of context.callersOf(fn)) {
      if (callsDirectly(context, call, fn)) promises.add(call);
      else handTo(call);
    }
  };

  for (const promise of promises) {
    for (const { node, parent, isCallbackResult, isUnread } of usesOf(context, promise)) {
      const outer = context.parentOf(parent);
      if (isCallbackResult) handTo(parent);
      else if (parent.type === 'AwaitExpression') passToCallers(parent);
      else if (isCallOf(context, parent, /^Promise\.all/)) promises.add(parent);
      else if (
        isMember(parent) &&
        isCall(outer) &&
        /^(then|catch|finally)$/.test(methodOf(outer))
      ) {
        promises.add(outer);
      } else if (isUnread || /^(ExpressionStatement|UnaryExpression)$/.test(parent.type)) {
        drops.add(node);
      }
    }
  }
  return drops;
}

export const missingAwaitSend = defineRule({
  id: 'missing-await-send',
  severity: 'medium',
  why:
    'Nothing waits for this send. Replies can then leave in another order on each node, ' +
    'and under forceTerminate they are lost.',
  fix: 'Await it, and every function on the way to it. Use for…of in place of forEach.',
  visitor: (context) =>
    onCalls((send) => {
      if (!isCallOf(context, send, 'user.send') || !canRun(context, send)) return;
      for (const node of dropsOf(context, send)) {
        // At the top of a module there is no round yet to wait in.
        if (!functionAround(context, node) || !canRun(context, node)) continue;
        context.report({
          node,
          cause: send,
          trace: node === send ? [] : [{ node: send, note: 'the send' }],
        });
      }
    }),
  mend: awaitInTurn,
});
