import { testRule } from '../../testing.js';
import { weakEqualityTs } from './weak-equality-ts.js';

testRule(weakEqualityTs, {
  valid: [
    { name: 'with new', code: 'new Date(0);' },
    { name: 'a Date of its own', code: 'const Date = () => 1;\nDate();' },
  ],
  invalid: [
    {
      name: 'with an argument',
      code: 'console.log(Date(0));',
      findings: [{ line: 1, severity: 'low' }],
    },
  ],
});
