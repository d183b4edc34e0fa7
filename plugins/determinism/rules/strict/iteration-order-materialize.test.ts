import { testRule } from '../../testing.js';
import { iterationOrderMaterialize } from './iteration-order-materialize.js';

testRule(iterationOrderMaterialize, {
  valid: [
    {
      name: 'sorted',
      code: 'const seen = new Set();\n[...seen].sort();\nArray.from(seen.values()).map(String).sort();',
    },
    { name: 'an array', code: 'const list = [1];\nconsole.log([...list], Array.from(list));' },
  ],
  invalid: [
    {
      name: 'a spread',
      code: 'const scores = new Map();\nconsole.log([...scores.values()]);',
      findings: [{ line: 2, severity: 'low' }],
    },
    {
      name: 'Array.from of a field',
      code: 'const state = { seen: new Set() };\nconsole.log(Array.from(state.seen));',
      findings: [{ line: 2 }],
    },
  ],
});
