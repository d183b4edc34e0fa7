import type { Node } from '@babel/types';
import { exitsOf, loopEndedBy } from '../queries/guards.js';
import { ancestorsOf, contains, isCall, isCallOf, isNamed, onCalls } from '../queries/nodes.js';
import { initialValueOf, usesOf, type Use } from '../queries/uses.js';
import type { RuleContext } from '../rule-context.js';
import { defineRule } from '../rule.js';

const PARSER = /^(JSON\.parse|bson\.(BSON\.)?deserialize)$/;
const DROPS_THE_REST =
  "The library only logs the error, and every later input is dropped, other users' too.";

function isInput(context: RuleContext, value: Node, depth = 0): boolean {
  return contains(value, (part) => {
    if (isNamed(context, part, /^ctx\.users\.read\(\)/)) return true;
    const initial = depth < 3 ? initialValueOf(context, part) : undefined;
    return initial !== undefined && isInput(context, initial, depth + 1);
  });
}

/** A field of the message is read, which throws if the message is `null`. */
function dereferences({ node, parent }: Use): boolean {
  if (parent.type === 'MemberExpression') return parent.object === node;
  if (parent.type === 'VariableDeclarator') return parent.id.type === 'ObjectPattern';
  return false;
}

/** Anything that looks at the message itself may be what turns `null` away. */
function mayCheck({ parent, isUnread }: Use): boolean {
  if (isCall(parent)) return !isUnread;
  return /^((Logical|Conditional|Unary|Binary|OptionalMember)Expression|IfStatement)$/.test(
    parent.type,
  );
}

function nullDereferenceOf(context: RuleContext, parse: Node): Node | undefined {
  const uses = usesOf(context, parse).filter(
    ({ parent }) => !isCallOf(context, parent, /^console\./),
  );
  if (uses.some(mayCheck)) return undefined;
  const reads = uses.filter(dereferences).map(({ node }) => node);
  // Once one read has been guarded, `null` does not get as far as the others.
  return reads.every((node) => loopEndedBy(context, node)) ? reads[0] : undefined;
}

export const unguardedInput = defineRule({
  id: 'unguarded-input',
  severity: 'medium',
  why: `A malformed input makes this throw. ${DROPS_THE_REST}`,
  fix: 'Put try/catch around the handling of each input, inside the loop, and reply with an error.',
  visitor(context) {
    const reportedLoops = new Set<Node>();
    // One try/catch mends all that is thrown into a loop, so each loop is reported once.
    function reportOnce(node: Node, why?: string): void {
      const loop = loopEndedBy(context, node);
      if (loop && reportedLoops.has(loop)) return;
      if (loop) reportedLoops.add(loop);
      context.report({
        node,
        why,
        trace: loop && [{ node: loop, note: 'the error ends this loop' }],
      });
    }

    return {
      ...onCalls((call) => {
        const [text] = call.arguments;
        if (!text || !isCallOf(context, call, PARSER) || !isInput(context, text)) return;
        if (!context.isReached(call, 'consensus')) return;
        if (exitsOf(context, call).some(({ kind }) => kind !== 'caught')) return reportOnce(call);
        const read = isCallOf(context, call, 'JSON.parse') && nullDereferenceOf(context, call);
        if (read)
          reportOnce(read, `The input null is valid JSON, and makes this throw. ${DROPS_THE_REST}`);
      }),
      ThrowStatement(node) {
        const isRethrow = [...ancestorsOf(context, node)].some(
          ({ parent }) => parent.type === 'CatchClause',
        );
        if (isRethrow || !context.isReached(node, 'consensus') || !loopEndedBy(context, node))
          return;
        reportOnce(node, `Nothing catches this before the loop over the inputs. ${DROPS_THE_REST}`);
      },
    };
  },
});
