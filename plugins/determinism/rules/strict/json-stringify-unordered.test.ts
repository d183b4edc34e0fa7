import { testRule } from '../../testing.js';
import { jsonStringifyUnordered } from './json-stringify-unordered.js';

testRule(jsonStringifyUnordered, {
  valid: [
    {
      name: 'a literal',
      code: "const reply = { ok: true, name: 'a' };\nJSON.stringify(reply);\nJSON.stringify({ reply });",
    },
    { name: 'an array and a string', code: "JSON.stringify([1, 2]);\nJSON.stringify('text');" },
    {
      name: 'a list of keys',
      code: "JSON.stringify(state, ['a', 'b']);\nJSON.stringify(state, Object.keys(state).sort());",
    },
  ],
  invalid: [
    {
      name: 'a value that is not known',
      code: 'JSON.stringify(state);',
      findings: [{ line: 1, severity: 'low' }],
    },
    { name: 'a spread', code: 'JSON.stringify({ ...state, at: 1 });', findings: [{ line: 1 }] },
    {
      name: 'computed keys',
      code: 'const votes = {};\nvotes[voter] = 1;\nJSON.stringify(votes);',
      findings: [{ line: 3 }],
    },
  ],
});
