import { expect, test } from '@jest/globals';
import { expand } from './sources.js';

test.each([
  ['a.b', ['a.b']],
  ['a{,Sync}', ['a', 'aSync']],
  ['{a,b}.{c,d}', ['a.c', 'a.d', 'b.c', 'b.d']],
])('%s is spelled out', (pattern, names) => {
  expect(expand(pattern)).toEqual(names);
});
