import type { Node } from '@babel/types';
import type { Queries } from '../rule-context.js';
import { isFunction } from '../syntax/children.js';
import { callsDirectly, functionAround, isAssignedTo, isCall } from './nodes.js';

/** A place where a value stops being handed on, and `parent` does something with it. */
export interface Use {
  node: Node;
  parent: Node;
  /** The value is what a callback returns, and `parent` is the call that took the callback. */
  isCallbackResult?: boolean;
  /** The value is put in a variable that nothing reads. */
  isUnread?: boolean;
}

/** The expression that is a variable's value where it is declared. */
export function initialValueOf(context: Queries, node: Node): Node | undefined {
  const binding = node.type === 'Identifier' ? context.bindingOf(node) : undefined;
  const declarator = binding && context.parentOf(binding.identifier);
  return (declarator?.type === 'VariableDeclarator' && declarator.init) || undefined;
}

/** Every identifier that reads the variable. Undefined if `target` is no variable. */
export function readsOf(context: Queries, target: Node | undefined): Node[] | undefined {
  const identifier = target?.type === 'AssignmentPattern' ? target.left : target;
  const binding = identifier?.type === 'Identifier' ? context.bindingOf(identifier) : undefined;
  return binding?.references.filter((reference) => !isAssignedTo(context, reference));
}

function isResultOf(parent: Node, node: Node): boolean {
  if (parent.type === 'ConditionalExpression') return parent.test !== node;
  if (parent.type === 'LogicalExpression') return parent.right === node;
  if (parent.type === 'SequenceExpression') return parent.expressions.at(-1) === node;
  return parent.type.startsWith('TS');
}

/** The reads of the variable or parameters that take the value, if that is all that happens. */
function nextReads(context: Queries, node: Node, parent: Node): Node[] | undefined {
  if (parent.type === 'VariableDeclarator') return readsOf(context, parent.id);
  if (parent.type === 'AssignmentExpression' && parent.operator === '=') {
    return readsOf(context, parent.left);
  }
  if (!isCall(parent)) return undefined;
  const position = parent.arguments.findIndex((argument) => argument === node);
  const reads = context
    .functionsOf(parent.callee)
    .map(({ params }) => readsOf(context, params[position]));
  return reads.length > 0 && reads.every((each) => each !== undefined) ? reads.flat() : undefined;
}

/**
 * Follows a value forward through variables, arguments and returns, but not into objects.
 * `follows` can prune a path, such as one that a kind of round never takes.
 */
export function usesOf(
  context: Queries,
  value: Node,
  follows: (node: Node) => boolean = () => true,
): Use[] {
  const uses: Use[] = [];
  const holders = new Set([value]);
  for (const node of holders) {
    const parent = context.parentOf(node);
    if (!parent || !follows(node)) continue;
    const isReturned =
      parent.type === 'ReturnStatement' || (isFunction(parent) && parent.body === node);
    const fn = isReturned ? functionAround(context, node) : undefined;
    if (fn) {
      for (const call of context.callersOf(fn)) {
        if (callsDirectly(context, call, fn)) holders.add(call);
        else uses.push({ node, parent: call, isCallbackResult: true });
      }
      continue;
    }
    const next = isResultOf(parent, node) ? [parent] : nextReads(context, node, parent);
    if (!next?.length) uses.push({ node, parent, isUnread: next !== undefined });
    for (const holder of next ?? []) holders.add(holder);
  }
  return uses;
}
