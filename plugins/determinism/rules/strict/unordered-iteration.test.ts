import { testRule } from '../../testing.js';
import { unorderedIteration } from './unordered-iteration.js';

testRule(unorderedIteration, {
  valid: [
    { name: 'the in operator', code: "const has = 'a' in {};" },
    { name: 'a comment', code: '/* for (const key in object) */' },
  ],
  invalid: [
    {
      name: 'for…in',
      code: 'for (const key in state) console.log(key);',
      findings: [{ line: 1, severity: 'low', why: /order is specified/ }],
    },
  ],
});
