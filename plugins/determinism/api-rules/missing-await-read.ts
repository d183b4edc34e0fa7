import { awaitValue } from '../fixes/awaiting.js';
import type { Node } from '@babel/types';
import { canRun, isCall, isCallOf, isMember, isNamed } from '../queries/nodes.js';
import { keyOf, methodOf, onCalls } from '../queries/nodes.js';
import { usesOf, type Use } from '../queries/uses.js';
import type { RuleContext } from '../rule-context.js';
import { defineRule } from '../rule.js';

const NEEDS_BYTES =
  /^(JSON|Buffer|String|Number|BigInt|parseInt|console|fs|bson|crypto|user\.send)\b/;
const NEVER_AWAITS: readonly Node['type'][] = [
  'ExpressionStatement',
  'TemplateLiteral',
  'BinaryExpression',
  'UnaryExpression',
  'VariableDeclarator',
  'IfStatement',
];

/** False also where the promise goes out of sight, such as into an array. */
function losesPromise(context: RuleContext, use: Use): boolean {
  const { parent, isCallbackResult, isUnread } = use;
  if (isCallbackResult) return methodOf(parent) === 'forEach';
  if (isUnread || NEVER_AWAITS.includes(parent.type)) return true;
  if (isMember(parent)) return !/^(then|catch|finally)$/.test(keyOf(parent) ?? '');
  if (parent.type === 'ObjectProperty') {
    const object = context.parentOf(parent);
    return usesOf(context, object ?? parent).some((outer) => needsBytes(context, outer.parent));
  }
  return needsBytes(context, parent);
}

function needsBytes(context: RuleContext, node: Node): boolean {
  return isCall(node) && isNamed(context, node.callee, NEEDS_BYTES);
}

export const missingAwaitRead = defineRule({
  id: 'missing-await-read',
  severity: 'high',
  why: 'ctx.users.read gives a promise, and nothing awaits it, so the input is never seen.',
  fix: 'Write: const buffer = await ctx.users.read(input).',
  visitor: (context) =>
    onCalls((node) => {
      if (!isCallOf(context, node, 'ctx.users.read') || !canRun(context, node)) return;
      const uses = usesOf(context, node);
      const [first] = uses;
      if (!first || !uses.every((use) => losesPromise(context, use))) return;
      const trace = first.node === node ? [] : [{ node: first.node, note: 'still a promise here' }];
      context.report({ node, trace });
    }),
  mend: awaitValue,
});
