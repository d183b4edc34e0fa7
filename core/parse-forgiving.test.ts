import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseForgiving, z } from './index.js';

const schema = z
  .object({
    count: z.number(),
    on: z.boolean(),
    mode: z.enum(['cluster-manager', 'local']),
    text: z.string(),
    rows: z.array(z.object({ size: z.int() })),
  })
  .partial();

test.each([
  [{ count: ' 1.50 ' }, { count: 1.5 }],
  [{ count: '-2e3' }, { count: -2000 }],
  [{ count: '1e-9' }, { count: 1e-9 }],
  [{ count: '0.00' }, { count: 0 }],
  [{ on: 'TRUE' }, { on: true }],
  [{ mode: 'Cluster Manager' }, { mode: 'cluster-manager' }],
  [{ text: null }, {}],
  [
    { text: '3', count: '3' },
    { text: '3', count: 3 },
  ],
  [{ rows: '[{"size": "4"}]' }, { rows: [{ size: 4 }] }],
])('reads %j as %j, and leaves the input alone', (input, expected) => {
  const before = JSON.stringify(input);
  expect(parseForgiving(schema, input).data).toEqual(expected);
  expect(JSON.stringify(input)).toBe(before);
});

test.each([
  '',
  ' ',
  '1,5',
  '0x10',
  '1e999',
  '1e-999',
  'NaN',
  '3 nodes',
  '9007199254740993',
  '0.1234567890123456789',
])('does not guess a number from %j', (count) =>
  expect(parseForgiving(schema, { count }).success).toBe(false),
);

test('an integer in a string is read exactly or refused', () => {
  fc.assert(
    fc.property(fc.bigInt({ min: -(2n ** 55n), max: 2n ** 55n }), (big) => {
      const { data } = parseForgiving(schema, { count: String(big) });
      expect(data && BigInt(data.count)).toBe(Number.isSafeInteger(Number(big)) ? big : undefined);
    }),
    { seed: 1 },
  );
});
