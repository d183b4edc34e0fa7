import { defineRule } from '../rule.js';

export const uninitialisedMemory = defineRule({
  id: 'uninitialised-memory',
  severity: 'high',
  why: "{{source}} holds whatever lay in this node's memory, and the code does not overwrite all of it.",
  fix: 'Use Buffer.alloc, which fills it with zeros.',
  sources: [{ hazard: 'stale-memory' }],
  mend({ node }, context) {
    if (node?.type !== 'CallExpression') return undefined;
    return { title: 'Use Buffer.alloc', edits: [context.replace(node.callee, 'Buffer.alloc')] };
  },
});
