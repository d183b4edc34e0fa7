import { defineRule } from '../../rule.js';
import { ORDER_IS_SPECIFIED } from './collections.js';

export const unorderedIteration = defineRule({
  id: 'unordered-iteration',
  severity: 'low',
  strict: true,
  why: `for…in visits integer keys first, then the others as inserted. ${ORDER_IS_SPECIFIED}`,
  fix: 'If the insertion order may differ, write: for (const key of Object.keys(object).sort()).',
  visitor: (context) => ({ ForInStatement: (node) => context.report({ node }) }),
});
