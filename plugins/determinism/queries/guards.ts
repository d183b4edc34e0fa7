import type { Node } from '@babel/types';
import type { Queries } from '../rule-context.js';
import { isFunction } from '../syntax/children.js';
import { ancestorsOf, contains, isCall, isMember, isNamed, methodOf, receiverOf } from './nodes.js';

const BATCH = /^(user\.inputs|ctx\.users\.list\(\))/;

/** What a loop, or a call such as `forEach`, goes through. */
function headerOf(node: Node): Node | null | undefined {
  if (node.type === 'ForOfStatement' || node.type === 'ForInStatement') return node.right;
  if (node.type === 'ForStatement' || node.type === 'WhileStatement') return node.test;
  return /^(forEach|map|flatMap|reduce)$/.test(methodOf(node)) && isCall(node)
    ? receiverOf(node)
    : undefined;
}

function isInputLoop(context: Queries, node: Node): boolean {
  const header = headerOf(node);
  return Boolean(header && contains(header, (part) => isNamed(context, part, BATCH)));
}

function catches(parent: Node, child: Node): boolean {
  if (parent.type === 'TryStatement') return parent.block === child && Boolean(parent.handler);
  return isMember(parent) && parent.object === child && isCatchProperty(parent.property);
}

function isCatchProperty(property: Node): boolean {
  return property.type === 'Identifier' && property.name === 'catch';
}

/** How a path from a node out through its callers ends. */
export type Exit =
  | { kind: 'caught' }
  | { kind: 'input-loop'; loop: Node }
  /** Nothing stops it before the contract function, or the top of a module. */
  | { kind: 'top' };

/** Where an error thrown at `start` goes first, on each chain of callers. */
export function exitsOf(context: Queries, start: Node, { ignoresCatch = false } = {}): Exit[] {
  const exits: Exit[] = [];
  const sites = new Set([start]);
  const climb = (site: Node): Exit | undefined => {
    if (site !== start && isInputLoop(context, site)) return { kind: 'input-loop', loop: site };
    for (const { parent, child } of ancestorsOf(context, site)) {
      if (!ignoresCatch && catches(parent, child)) return { kind: 'caught' };
      if (isInputLoop(context, parent)) return { kind: 'input-loop', loop: parent };
      if (!isFunction(parent)) continue;
      const callers = context.callersOf(parent);
      for (const caller of callers) sites.add(caller);
      return callers.length > 0 ? undefined : { kind: 'top' };
    }
    return { kind: 'top' };
  };
  for (const site of sites) exits.push(...[climb(site)].filter((exit) => exit !== undefined));
  return exits;
}

/** The loop over users or inputs that an error thrown at the node would end. */
export function loopEndedBy(context: Queries, node: Node): Node | undefined {
  return exitsOf(context, node).find((exit) => exit.kind === 'input-loop')?.loop;
}

/** Whether the node runs as part of handling a user or an input. */
export function isInInputLoop(context: Queries, node: Node): boolean {
  return exitsOf(context, node, { ignoresCatch: true }).some(({ kind }) => kind === 'input-loop');
}

export function isAlwaysCaught(context: Queries, node: Node): boolean {
  return exitsOf(context, node).every(({ kind }) => kind === 'caught');
}
