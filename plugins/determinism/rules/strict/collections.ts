import type { Node } from '@babel/types';
import { isCall, isCallOf, isMember, keyOf, methodOf, receiverOf } from '../../queries/nodes.js';
import { initialValueOf, usesOf } from '../../queries/uses.js';
import type { RuleContext } from '../../rule-context.js';

const VIEW = /^(keys|values|entries)$/;
const KEEPS_ORDER = /^(map|filter|slice|concat|flat|flatMap)$/;
const IGNORES_ORDER = /^(sort|toSorted|length|includes|some|every)$/;

export const ORDER_IS_SPECIFIED =
  'The order is specified, so nodes disagree only if they inserted in different orders, ' +
  'as from NPL messages or racing work.';

export const SORT_FIRST = 'If the insertion order may differ, sort first: [...items].sort().';

export function isObjectView(context: RuleContext, node: Node): boolean {
  return isCallOf(context, node, /^Object\.(keys|values|entries)$/);
}

/** The Map or Set in `items`, `items.keys()` and the like. */
export function collectionIn(context: RuleContext, node: Node): Node | undefined {
  const isView = isCall(node) && VIEW.test(methodOf(node)) && !isObjectView(context, node);
  const collection = (isView && receiverOf(node)) || node;
  const kinds = context.kindsOf(collection);
  if (kinds.includes('map') || kinds.includes('set')) return collection;
  // Of a value whose type is not known, only a Map or a Set is likely to be viewed like this.
  return isView && !kinds.some((kind) => kind === 'array' || kind === 'object')
    ? collection
    : undefined;
}

/** Whether a variable is only another name for a collection, or for an unsorted view of one. */
export function isAlias(context: RuleContext, node: Node): boolean {
  const initial = initialValueOf(context, node);
  if (!initial) return false;
  if (isObjectView(context, initial)) return !isSortedOrCounted(context, initial);
  if (isCall(initial))
    return VIEW.test(methodOf(initial)) && Boolean(collectionIn(context, initial));
  const isName = initial.type === 'Identifier' || isMember(initial);
  return isName && Boolean(collectionIn(context, node));
}

/** Whether a list is sorted before use, or used only in ways that ignore its order. */
export function isSortedOrCounted(context: RuleContext, list: Node): boolean {
  const verdicts = usesOf(context, list).map(({ parent }) => {
    const outer = context.parentOf(parent);
    if (parent.type === 'SpreadElement' && outer?.type === 'ArrayExpression') {
      return isSortedOrCounted(context, outer) && 'ignored';
    }
    const key = isMember(parent) ? (keyOf(parent) ?? '') : '';
    if (KEEPS_ORDER.test(key) && outer) return isSortedOrCounted(context, outer) && 'ignored';
    return key === 'sort' ? 'sorted in place' : IGNORES_ORDER.test(key) && 'ignored';
  });
  return verdicts.includes('sorted in place') || (verdicts.length > 0 && verdicts.every(Boolean));
}

/** How a `for…of` loop gets at a Map, a Set or an unsorted view. Undefined if it has none. */
export function accessOf(
  context: RuleContext,
  iterated: Node,
): 'direct' | 'member' | 'alias' | undefined {
  const collection = collectionIn(context, iterated);
  if (isAlias(context, collection ?? iterated)) return 'alias';
  return collection && (isMember(collection) ? 'member' : 'direct');
}
