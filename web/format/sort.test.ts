import { expect, test } from '@jest/globals';
import { sortRows } from './sort.js';

const sorted = (values, isDescending) =>
  sortRows(
    values.map((value) => ({ value })),
    ({ value }) => value,
    isDescending,
  ).map(({ value }) => value);

test('sorts decimal text by size, with the unknown last both ways', () => {
  const values = ['0.5', undefined, '10', '0.25', '9'];
  expect(sorted(values, false)).toEqual(['0.25', '0.5', '9', '10', undefined]);
  expect(sorted(values, true)).toEqual(['10', '9', '0.5', '0.25', undefined]);
});

test('tells apart integers that a double cannot, and sorts words in any case', () => {
  expect(sorted(['9007199254740993', '9007199254740992'], false)[0]).toBe('9007199254740992');
  expect(sorted(['node10', 'Node9', 'a'], false)).toEqual(['a', 'Node9', 'node10']);
});
