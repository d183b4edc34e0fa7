import type { Function as FunctionNode, Node } from '@babel/types';
import { appendArguments, argumentsOf } from '../fixes/edits.js';
import { ancestorsOf, canRun, isCall, onCalls, type Call } from '../queries/nodes.js';
import { readsOf, usesOf } from '../queries/uses.js';
import type { Queries } from '../rule-context.js';
import { defineRule } from '../rule.js';
import { isFunction } from '../syntax/children.js';

const BRANCHES = /^(If|Switch)Statement$|^(Conditional|Logical)Expression$/;

function isUnconditional(context: Queries, node: Node): boolean {
  for (const { parent, child } of ancestorsOf(context, node)) {
    if (isFunction(parent)) break;
    const isTest =
      ('test' in parent && parent.test === child) || ('left' in parent && parent.left === child);
    if (BRANCHES.test(parent.type) && !isTest) return false;
  }
  return true;
}

/** Where the function takes a `ctx` that it reads from with no test. Negative if it takes none. */
function positionOfContext(context: Queries, { params }: FunctionNode): number {
  const position = params.findIndex(
    (each) => each.type === 'Identifier' && /^(ctx|ledgerCtx)$/.test(each.name),
  );
  const uses = (readsOf(context, params[position]) ?? []).flatMap((read) => usesOf(context, read));
  const reads = uses.filter(({ isUnread }) => !isUnread);
  const isNeeded =
    reads.every(({ parent }) => parent.type === 'MemberExpression') &&
    reads.some(({ node }) => isUnconditional(context, node));
  return isNeeded ? position : -1;
}

/** How many arguments the call lacks, up to and with `ctx`. */
function shortfallOf(context: Queries, call: Call): number {
  const [callee, other] = context.functionsOf(call.callee);
  if (!callee || other || call.arguments.some(({ type }) => type === 'SpreadElement')) return 0;
  return callee.params.length > call.arguments.length
    ? positionOfContext(context, callee) + 1 - call.arguments.length
    : 0;
}

export const ctxNotPassed = defineRule({
  id: 'ctx-not-passed',
  severity: 'high',
  why: 'The function reads from its parameter ctx, and this call passes none, so it throws.',
  fix: 'Pass ctx.',
  visitor: (context) =>
    onCalls((node) => {
      if (shortfallOf(context, node) > 0 && canRun(context, node)) context.report({ node });
    }),
  mend({ node }, context) {
    const access = isCall(node) && argumentsOf(context, node) ? context.contextAt(node) : undefined;
    if (!access || !isCall(node)) return undefined;
    const gaps = Array<string>(shortfallOf(context, node) - 1).fill('undefined');
    const edits = [appendArguments(context, node, [...gaps, access.code]), ...access.edits];
    return { title: 'Pass ctx', edits, caveat: access.caveat };
  },
});
