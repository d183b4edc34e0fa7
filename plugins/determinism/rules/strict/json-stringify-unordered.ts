import type { Node } from '@babel/types';
import { contains, isCallOf, isMember, keyOf, methodOf, onCalls } from '../../queries/nodes.js';
import { initialValueOf } from '../../queries/uses.js';
import type { RuleContext } from '../../rule-context.js';
import { defineRule } from '../../rule.js';
import { ORDER_IS_SPECIFIED } from './collections.js';

const isSorted = (node: Node): boolean =>
  contains(node, (part) => /^(sort|toSorted)$/.test(methodOf(part)));

function listsItsKeys(creator: Node): boolean {
  return (
    creator.type === 'ObjectExpression' &&
    creator.properties.every((each) => each.type !== 'SpreadElement' && !each.computed)
  );
}

function hasEvidentOrder(context: RuleContext, value: Node, grown: ReadonlySet<Node>): boolean {
  if (isSorted(initialValueOf(context, value) ?? value)) return true;
  const kinds = context.kindsOf(value).filter((kind) => kind !== 'array');
  if (kinds.length === 0) return true;
  const creators = context.creatorsOf(value);
  return (
    kinds.every((kind) => kind === 'object') &&
    creators.length > 0 &&
    creators.every((creator) => listsItsKeys(creator) && !grown.has(creator))
  );
}

export const jsonStringifyUnordered = defineRule({
  id: 'json-stringify-unordered',
  severity: 'low',
  strict: true,
  why: `JSON.stringify writes keys as they were inserted, which is not evident here. ${ORDER_IS_SPECIFIED}`,
  fix: 'If the insertion order may differ, sort the keys: Object.fromEntries(Object.entries(object).sort()).',
  visitor(context) {
    const serialised: { node: Node; value: Node }[] = [];
    /** The literals that get more keys under computed names. */
    const grown = new Set<Node>();
    return {
      ...onCalls((node) => {
        const [value, replacer] = node.arguments;
        if (!value || !isCallOf(context, node, 'JSON.stringify')) return;
        const namesKeys = replacer && (replacer.type === 'ArrayExpression' || isSorted(replacer));
        if (!namesKeys) serialised.push({ node, value });
      }),
      AssignmentExpression({ left }) {
        if (!isMember(left) || !left.computed || keyOf(left) !== undefined) return;
        for (let object: Node = left; isMember(object); object = object.object) {
          for (const creator of context.creatorsOf(object.object)) grown.add(creator);
        }
      },
      end() {
        for (const { node, value } of serialised) {
          if (!hasEvidentOrder(context, value, grown)) context.report({ node });
        }
      },
    };
  },
});
