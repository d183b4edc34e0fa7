import { expect, test } from '@jest/globals';
import { parseFile } from './parse.js';

test.each([
  ['a.js', "#!/usr/bin/env node\nconst fs = require('fs');\nexport default fs;"],
  ['a.js', 'with (a) { b = 010; }\nreturn;'],
  ['a.js', 'const n: number = await f<string>(1);'],
  ['a.js', 'const view = <p>{text}</p>;'],
  ['a.ts', 'const n = <number>x; @sealed class A { constructor(private readonly b?: B) {} }'],
  ['a.mjs', "import data from './a.json' with { type: 'json' };"],
])('%s parses: %j', (path, text) => {
  expect(parseFile(path, text).fault).toBeUndefined();
});

test('a fault has its position, and the other lines keep theirs', () => {
  const { fault, program } = parseFile('a.js', 'one();\nconst a = = 1;\nthree();');
  expect(fault).toMatchObject({ line: 2, column: 10 });
  expect(program.body.map(({ loc }) => loc.start.line)).toEqual([1, 3]);
});
