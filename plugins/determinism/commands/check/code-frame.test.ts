import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { codeFrame } from './code-frame.js';

const drawn = (...args) => codeFrame(...args).map(({ gutter, text }) => `${gutter} ${text}`);

test('shows a line on each side, with numbers that line up', () => {
  const lines = [...Array(8).fill(''), '\tconst a = b;', 'next();', 'far();'];
  expect(drawn(lines, 9, 12)).toEqual([
    '>  9 |   const a = b;',
    '     |             ^',
    '  10 | next();',
  ]);
});

test('is empty for a line that the file lacks', () => {
  expect(drawn(['one'], 5, 1)).toEqual([]);
});

test('the pointer is under the column, however long the line', () => {
  const filler = fc.string({ unit: fc.constantFrom('x', ' ', '\t'), maxLength: 400, size: 'max' });
  fc.assert(
    fc.property(filler, filler, (before, after) => {
      const [found, pointer] = codeFrame([`${before}@${after}`], 1, before.length + 1);
      expect(found.text[pointer.text.indexOf('^')]).toBe('@');
      expect(found.text.length).toBeLessThan(120);
    }),
    { seed: 1 },
  );
});
