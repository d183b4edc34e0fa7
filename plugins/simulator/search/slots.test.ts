import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { editsFor } from './correspondence.js';
import { isLeaf, putAt, slotsOf } from './slots.js';

test('a value put into any slot is found there, and the message itself is left alone', () => {
  const message = fc.oneof(fc.jsonValue({ maxDepth: 3 }), fc.json({ maxDepth: 2 }), fc.lorem());
  const property = fc.property(message, (data) => {
    const before = JSON.stringify(data);
    for (const { path } of slotsOf(data).filter(({ value }) => isLeaf(value))) {
      expect(JSON.stringify(putAt(data, path, 'marker'))).toContain('marker');
    }
    expect(JSON.stringify(data)).toBe(before);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['a field', { op: 'abcde' }, 'abcde', 'join', { op: 'join' }],
  ['a method name', { op: 'abcde' }, 'onAbcde', 'onSetPin', { op: 'setPin' }],
  ['two fields', { a: 'abcde', b: 'vwxyz' }, 'abcde.vwxyz', 'cart.add', { a: 'cart', b: 'add' }],
  ['a word in capitals', 'abcde 12', 'ABCDE', 'PAY', 'pay 12'],
  ['a number in text', 'pay 12', 12, 5000, 'pay 5000'],
  ['a numeric string', { drops: '12' }, 12, 99, { drops: '99' }],
  ['an index', { id: 12 }, 11, 0, { id: 1 }],
  ['a length', { list: [7] }, 1, 3, { list: [7, 8, 9] }],
  ['a slice', '/abcde', 'abcde', 'help', '/help'],
  ['JSON in base64', { p: btoa('{"do":"abcde"}') }, 'abcde', 'x', { p: btoa('{"do":"x"}') }],
  ['a first byte', 'abcde', 97, 1, '\u0001bcde'],
])('what was compared is traced back to %s', (_, message, seen, wanted, edited) => {
  expect(editsFor(slotsOf(message), seen, wanted).map(({ data }) => data)).toContainEqual(edited);
});
