import { testRule } from '../../testing.js';
import { floatingPoint } from './floating-point.js';

testRule(floatingPoint, {
  valid: [
    { name: 'whole numbers', code: 'const sizes = [1, 1.0, 1e6, 0xff, 10n];' },
    { name: 'a version in a string', code: "const version = '1.5';" },
    { name: 'a parseFloat of its own', code: 'const parseFloat = (text) => text;\nparseFloat(1);' },
  ],
  invalid: [
    {
      name: 'fractions',
      code: 'const rate = 0.1;\nconst tiny = 1e-3;',
      findings: [{ line: 1, severity: 'low', why: /cannot split/ }, { line: 2 }],
    },
    {
      name: 'parseFloat',
      code: "parseFloat('1');\nNumber.parseFloat('2');",
      findings: [{ line: 1 }, { line: 2 }],
    },
  ],
});
