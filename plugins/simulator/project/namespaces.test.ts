import { runInNewContext } from 'node:vm';
import { expect, test } from '@jest/globals';
import { compile } from './compile.js';

async function compiled(source) {
  const given = new Map([['a.ts', { content: Buffer.from(source) }]]);
  return String((await compile(given, 'a.ts', false)).files.get('a.ts').content);
}

test.each([
  [
    'values',
    'namespace A { const one = 1; export const [two] = [one + 1]; }',
    'A.two + typeof A.one',
    '2undefined',
  ],
  [
    'live bindings',
    'namespace A { export let n = 0; export function up(by: number) { n += by; } }',
    '(A.up(2), A.n)',
    2,
  ],
  [
    'nesting',
    'export namespace A\n{\nexport namespace B { export enum C { D = 4 } }\n}',
    'exports.A.B.C.D',
    4,
  ],
  ['a dotted name', 'namespace A.B.C { export const d = 5; }', 'A.B.C.d', 5],
  [
    'two blocks',
    'export namespace A { export const a = 1; }\nexport namespace A { export const b = 2; }',
    'A.a + A.b',
    3,
  ],
  [
    'a class of the same name',
    'class A { static a = 1 }\nnamespace A { export class B {} }',
    'A.a + A.B.name',
    '1B',
  ],
  [
    'types',
    'namespace A { export interface I {} export type T = 1; }\ndeclare namespace B { const b: 1; }',
    'typeof B',
    'undefined',
  ],
])('a namespace runs, line for line: %s', async (_, source, expression, value) => {
  const text = `${source}\nexports.value = ${expression};`;
  const code = await compiled(text);
  const exports = {};
  runInNewContext(code, { exports });
  expect([exports.value, code.split('\n').length]).toEqual([value, text.split('\n').length]);
});
