import type { Node } from '@babel/types';
import { ancestorsOf, isCall, isMember, isNamed, onProperties } from '../queries/nodes.js';
import { isMeantForReads, isPartOfChange } from '../queries/read-requests.js';
import { readsOf, usesOf, type Use } from '../queries/uses.js';
import type { RuleContext } from '../rule-context.js';
import { defineRule } from '../rule.js';

const IN_A_READ_REQUEST = new Map([
  ['lclSeqNo', 'undefined'],
  ['lclHash', 'undefined'],
  ['timestamp', '0'],
]);

function isLogged(context: RuleContext, node: Node): boolean {
  for (const { parent } of ancestorsOf(context, node)) {
    if (isCall(parent) && /\b(console|log|logger|debug)\b/i.test(context.textOf(parent.callee))) {
      return true;
    }
    if (parent.type.endsWith('Statement')) break;
  }
  return false;
}

/** `?? fallback`, `if (value)`, `typeof value` and `value === undefined` expect the gap. */
function testsForAbsence(context: RuleContext, { parent }: Use): boolean {
  if (parent.type === 'BinaryExpression') {
    return (
      [parent.left, parent.right].some((side) =>
        /^(undefined|null|0)$/.test(context.textOf(side)),
      ) && parent.operator.includes('=')
    );
  }
  return /^(Logical|Conditional|Unary)Expression$|^IfStatement$/.test(parent.type);
}

/** The first place where a read request computes with the value, or sends it. */
function harmfulUseOf(context: RuleContext, value: Node, depth = 0): Node | undefined {
  const uses = usesOf(context, value, (node) => context.isReached(node, 'readonly'));
  if (uses.some((use) => testsForAbsence(context, use))) return undefined;
  return uses.find(({ node, parent }) => {
    if (isLogged(context, node)) return false;
    if (parent.type === 'ObjectProperty') return isSent(context, parent, depth);
    if (isCall(parent)) return context.functionsOf(parent.callee).length === 0;
    return /^(BinaryExpression|TemplateLiteral|MemberExpression)$/.test(parent.type);
  })?.node;
}

function isSent(context: RuleContext, property: Node, depth: number): boolean {
  const object = context.parentOf(property);
  if (!object || depth > 3) return false;
  return usesOf(context, object, (node) => context.isReached(node, 'readonly')).some(
    ({ parent }) =>
      (isCall(parent) && isNamed(context, parent.callee, /^(user\.send|JSON\.stringify|bson\.)/)) ||
      (parent.type === 'ObjectProperty' && isSent(context, parent, depth + 1)),
  );
}

export const lclInReadRequest = defineRule({
  id: 'lcl-in-read-request',
  severity: 'medium',
  why: 'A read request has no ledger, so this value is missing there.',
  fix: 'Save it to state in consensus rounds, and use the saved value if (ctx.readonly).',
  visitor: (context) =>
    onProperties(context, (node, key, object) => {
      const missing = IN_A_READ_REQUEST.get(key);
      if (!missing || !isNamed(context, object, 'ctx') || !context.isReached(node, 'readonly'))
        return;
      const values = isMember(node)
        ? [node]
        : node.value.type === 'Identifier'
          ? readsOf(context, node.value)
          : [];
      const use = values?.map((value) => harmfulUseOf(context, value)).find(Boolean);
      if (!use) return;
      const isSure = isMeantForReads(context, use);
      if (!isSure && isPartOfChange(context, use)) return;
      const consequence = isSure
        ? 'and this code is there to answer one'
        : 'so the answer is wrong if a client asks for this in one';
      context.report({
        node,
        severity: isSure ? 'medium' : 'low',
        cause: key,
        why: `ctx.${key} is ${missing} in a read request, ${consequence}.`,
        trace: use === node ? [] : [{ node: use, note: 'used here' }],
      });
    }),
});
