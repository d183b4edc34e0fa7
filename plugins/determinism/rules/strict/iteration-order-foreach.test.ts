import { testRule } from '../../testing.js';
import { iterationOrderForEach } from './iteration-order-foreach.js';

testRule(iterationOrderForEach, {
  valid: [
    { name: 'an array', code: 'const list = [1];\nlist.forEach(String);' },
    {
      name: 'users and inputs',
      body: 'ctx.users.list().forEach((each) => each.inputs.forEach(String));',
    },
  ],
  invalid: [
    {
      name: 'a Map',
      code: 'const scores = new Map();\nscores.forEach(String);',
      findings: [{ line: 2, severity: 'low' }],
    },
    {
      name: 'a Set in a field',
      code: 'const state = { seen: new Set() };\nstate.seen.forEach(String);',
      findings: [{ line: 2 }],
    },
  ],
});
