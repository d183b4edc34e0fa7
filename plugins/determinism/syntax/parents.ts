import type { Node, Program } from '@babel/types';
import { walk } from './children.js';

const known = new WeakMap<Program, Map<Node, Node | undefined>>();

/** The parent of every node of a file, parents first. It is worked out on first use. */
export function parentsIn(program: Program): ReadonlyMap<Node, Node | undefined> {
  let parents = known.get(program);
  if (!parents) {
    const found = (parents = new Map());
    walk(program, (node, parent) => found.set(node, parent));
    known.set(program, found);
  }
  return parents;
}
