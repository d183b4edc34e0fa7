import type { Node } from '@babel/types';
import { fileAccessOf } from '../queries/files.js';
import { isAlwaysCaught } from '../queries/guards.js';
import { ancestorsOf, contains, isCallOf, onCalls, type Call } from '../queries/nodes.js';
import type { RuleContext } from '../rule-context.js';
import { defineRule } from '../rule.js';

const RUNS_SQL = /^(better-)?sqlite3?\b.*\.(run|exec|prepare)$/;
const CHANGES_ROWS = /(^|;)\s*(insert|update|delete|replace)\b/i;

/** Set-up that finds its work done, as it is after the first round, writes nothing. */
function isSetUp(context: RuleContext, call: Call, operation: string): boolean {
  if (operation === 'mkdir' && /\brecursive\b/.test(context.textOf(call))) return true;
  const isAbsence = (node: Node): boolean =>
    node.type === 'UnaryExpression' && isCallOf(context, node.argument, 'fs.existsSync');
  return [...ancestorsOf(context, call)].some(
    ({ parent, child }) =>
      parent.type === 'IfStatement' &&
      parent.consequent === child &&
      contains(parent.test, isAbsence),
  );
}

function writes(context: RuleContext, call: Call): boolean {
  const access = fileAccessOf(context, call);
  if (access) {
    const texts = context.constantsOf(access.path, 'readonly');
    const isOffTheNode = texts.length > 0 && texts.every((text) => `${text}`.startsWith('/'));
    return access.isWrite && !isOffTheNode && !isSetUp(context, call, access.operation);
  }
  const [sql] = call.arguments;
  if (sql && isCallOf(context, call, RUNS_SQL)) {
    return context.constantsOf(sql, 'readonly').some((text) => CHANGES_ROWS.test(`${text}`));
  }
  return isCallOf(context, call, 'ctx.updateConfig');
}

export const writeInReadRequest = defineRule({
  id: 'write-in-read-request',
  severity: 'medium',
  why: 'A read request can reach this write. State and ../ are read-only then, so it fails.',
  fix: 'Write only if (!ctx.readonly), and answer a read request that asks for a change with an error.',
  visitor: (context) =>
    onCalls((node) => {
      if (!context.isReached(node, 'readonly') || !writes(context, node)) return;
      if (!context.isReached(node, 'consensus')) {
        const why = 'This write runs only in read requests, where it always fails.';
        context.report({ node, why, severity: 'high' });
      } else {
        context.report({
          node,
          cause: 'no guard',
          severity: isAlwaysCaught(context, node) ? 'low' : 'medium',
        });
      }
    }),
});
