import type { Node } from '@babel/types';
import type { Queries } from '../rule-context.js';
import { isFunction } from '../syntax/children.js';
import { fileAccessOf } from './files.js';
import { ancestorsOf, contains, functionAround, isCall, isMember, methodOf } from './nodes.js';

const CHANGES_COLLECTION = /^(push|unshift|splice|set|add|delete)$/;
const CHANGES_ROWS = /\b(insert\s+(or\s+\w+\s+)?into|update\s+\S+\s+set|delete\s+from)\b/i;

/** Whether a call picks among functions, and keeps some of them from read requests. */
function picksQueries(context: Queries, call: Node): boolean {
  return (
    isCall(call) &&
    context.functionsOf(call.callee).some((fn) => !context.isReached(fn, 'readonly'))
  );
}

/** Whether the node, or a call on the way to it, is set apart for read requests. */
export function isMeantForReads(context: Queries, start: Node): boolean {
  const sites = new Set([start]);
  for (const site of sites) {
    if (!context.isReached(site, 'readonly')) continue;
    if (!context.isReached(site, 'consensus') || (site !== start && picksQueries(context, site)))
      return true;
    const fn = functionAround(context, site);
    for (const caller of fn ? context.callersOf(fn) : []) sites.add(caller);
  }
  return false;
}

/** Whether the node itself changes an object, a file or a row. */
export function changesData(context: Queries, node: Node): boolean {
  if (node.type === 'AssignmentExpression') return isMember(node.left);
  if (node.type === 'UpdateExpression') return isMember(node.argument);
  if (!isCall(node)) return false;
  const [first] = node.arguments;
  return (
    CHANGES_COLLECTION.test(methodOf(node)) ||
    fileAccessOf(context, node)?.isWrite === true ||
    (!!first && context.constantsOf(first).some((text) => CHANGES_ROWS.test(`${text}`)))
  );
}

/** The case, branch or named function that handles one kind of request. */
function handlerAround(context: Queries, node: Node): Node | undefined {
  for (const { parent, child } of ancestorsOf(context, node)) {
    if (parent.type === 'IfStatement' && parent.test !== child) return child;
    if (parent.type === 'SwitchCase') return parent;
    if (isFunction(parent) && parent.body.type === 'BlockStatement') return parent;
    if (isFunction(parent) && !isCall(context.parentOf(parent))) {
      return handlerAround(context, parent) ?? parent;
    }
  }
  return undefined;
}

/** Whether the node is part of a change, which a read request cannot make whatever it computes. */
export function isPartOfChange(context: Queries, node: Node): boolean {
  const handler = handlerAround(context, node);
  const changes = (part: Node): boolean =>
    changesData(context, part) && context.isReached(part, 'readonly');
  return !!handler && contains(handler, changes);
}
