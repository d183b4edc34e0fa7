import { expect, test } from '@jest/globals';
import { parseJsonFile } from './json-file.js';

test.each([
  ['{\r\n  // mine\r\n  "a": 1\r\n}', 'invalid comment token at line 2, column 3'],
  ['{\n  "a": NaN\n}', 'invalid symbol at line 2, column 8'],
  ['{\n  "a": 1,\n}', 'property name expected at line 3, column 1'],
  ['```json\n{}\n```', 'invalid symbol at line 1, column 1'],
  ['{ “token”: “hunter2” }', 'invalid symbol at line 1, column 3'],
  ['', 'value expected at line 1, column 1'],
])('%j is refused with its place, and is not quoted', (text, problem) => {
  expect(() => parseJsonFile(Buffer.from(text), 'file a.json')).toThrow(
    new Error(`The file a.json is not valid JSON: ${problem}.`),
  );
});
