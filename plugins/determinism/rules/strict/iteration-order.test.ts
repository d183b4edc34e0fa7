import { testRule } from '../../testing.js';
import { iterationOrder } from './iteration-order.js';

testRule(iterationOrder, {
  valid: [
    {
      name: 'sorted',
      code: 'Object.keys(state).filter(Boolean).sort();\n[...Object.values(state)].toSorted();',
    },
    {
      name: 'sorted in place later',
      code: 'const keys = Object.keys(state);\nkeys.sort();\nconsole.log(keys);',
    },
    { name: 'only counted', code: 'Object.keys(state).length;' },
    {
      name: 'a plain array',
      code: 'const list = [1];\nfor (const each of list) {}\nfor (const pair of list.entries()) {}',
    },
    {
      name: 'users and inputs',
      body: 'for (const each of ctx.users.list()) for (const [i, input] of each.inputs.entries()) {}',
    },
  ],
  invalid: [
    {
      name: 'Object.entries',
      code: 'for (const pair of Object.entries(state)) {}',
      findings: [{ line: 1, severity: 'low' }],
    },
    {
      name: 'an alias of Object.keys',
      code: 'const { keys } = Object;\nkeys(state).map(String);',
      findings: [{ line: 2 }],
    },
    {
      name: 'a Map',
      code: 'const scores = new Map();\nfor (const pair of scores) {}',
      findings: [{ line: 2 }],
    },
    {
      name: 'the view of an unknown value',
      code: 'export function total(scores) { for (const score of scores.values()) {} }',
      findings: [{ line: 1 }],
    },
  ],
});
