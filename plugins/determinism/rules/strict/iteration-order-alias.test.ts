import { testRule } from '../../testing.js';
import { iterationOrderAlias } from './iteration-order-alias.js';

testRule(iterationOrderAlias, {
  valid: [
    {
      name: 'an alias of an array',
      code: 'const list = [];\nconst same = list;\nfor (const each of same) {}',
    },
    {
      name: 'a view that is sorted first',
      code: 'const keys = Object.keys(state);\nkeys.sort();\nfor (const key of keys) {}',
    },
  ],
  invalid: [
    {
      name: 'an alias of a Set',
      code: 'const seen = new Set();\nconst same = seen;\nfor (const each of same) {}',
      findings: [{ line: 3, severity: 'low' }],
    },
    {
      name: 'a view of an object',
      code: 'const keys = Object.keys(state);\nfor (const key of keys) {}',
      findings: [{ line: 2 }],
    },
  ],
});
