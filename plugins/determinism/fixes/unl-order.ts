import type { Node } from '@babel/types';
import type { Mend, MendContext, Site } from '../mend.js';
import { isInInputLoop } from '../queries/guards.js';
import { ancestorsOf, canRun, contains, functionAround, isCallOf } from '../queries/nodes.js';
import { initialValueOf } from '../queries/uses.js';
import { argumentsOf, insertAfter, insertBefore } from './edits.js';
import { addHelper } from './helpers.js';

const SIZE_OF_UNL = /^[\w.#]*unl\.(count\(\)|list\(\)\.length)$/;
const CAVEAT =
  'The round will wait for every node, and the first in the UNL always counts as the first to answer.';

function countsEveryone(context: MendContext, node: Node): boolean {
  if (node.type !== 'BinaryExpression' || !/^(===?|!==?|>=|<)$/.test(node.operator)) return false;
  return SIZE_OF_UNL.test(context.textOf(initialValueOf(context, node.right) ?? node.right));
}

/** Whether every node that listens also sends, and does so once. */
function sendsOnce(context: MendContext, send: Node, listening: Node): boolean {
  const shared = new Set([...ancestorsOf(context, listening)].map(({ parent }) => parent));
  for (let site: Node | undefined = send; site;) {
    const fn = functionAround(context, site);
    for (const { parent } of ancestorsOf(context, site)) {
      if (shared.has(parent) && parent.type !== 'Program') return true;
      if (parent === fn) break;
      if (
        /^(If|For\w*|While|DoWhile|Switch)Statement$|^(Logical|Conditional)Expression$/.test(
          parent.type,
        )
      )
        return false;
    }
    const callers: readonly Node[] = fn ? context.callersOf(fn) : [];
    if (callers.length > 1 || callers[0] === listening || shared.has(site)) return false;
    shared.add(site);
    site = callers[0];
  }
  return !isInInputLoop(context, send);
}

/** Holds the messages back until all are in. That suits a vote in which each node speaks once. */
export function handleInUnlOrder({ node, alongside }: Site, context: MendContext): Mend {
  if (!node || !isCallOf(context, node, 'ctx.unl.onMessage') || alongside.includes('npl-timeout'))
    return undefined;
  const [handler] = argumentsOf(context, node) ?? [];
  const [send, other] = context.nodes.filter(
    (each) => isCallOf(context, each, 'ctx.unl.send') && canRun(context, each),
  );
  const access = context.contextAt(node);
  if (!handler || !access || !send || other || !sendsOnce(context, send, node)) return undefined;
  const waitsForAll = context
    .functionsOf(handler)
    .some((fn) => contains(fn, (part) => countsEveryone(context, part)));
  return {
    title: 'Handle the messages in the order of the UNL',
    edits: [
      insertBefore(handler, `inUnlOrder(${access.code}, `),
      insertAfter(handler, ')'),
      ...access.edits,
      ...addHelper(context, node, 'inUnlOrder'),
    ],
    caveat: waitsForAll ? undefined : CAVEAT,
  };
}
