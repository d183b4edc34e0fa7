import { expect, test } from '@jest/globals';
import { z } from '../../../core/index.js';
import { fieldsOf, outline, readFields } from './schema.js';

const schema = z.toJSONSchema(
  z.object({
    name: z.string(),
    size: z.int().optional(),
    strict: z.boolean().optional(),
    level: z.literal([10, 20]).optional(),
    rounds: z.array(z.object({ user: z.string(), count: z.int(), note: z.string().optional() })),
    either: z.union([z.string(), z.array(z.string())]).optional(),
  }),
);
const read = (typed) => readFields(fieldsOf(schema), (name) => typed[name] ?? '');

test.each([
  [
    { name: '007', size: ' 0 ' },
    { name: '007', size: 0 },
  ],
  [
    { strict: '1', level: '1' },
    { strict: false, level: 20 },
  ],
  [
    { rounds: '[]', either: '["a"]' },
    { rounds: [], either: ['a'] },
  ],
  [
    { size: 'many', either: 'plain', name: ' ' },
    { size: 'many', either: 'plain' },
  ],
])('reads %j', (typed, args) => {
  expect(read(typed)).toEqual(args);
});

test('names the field whose JSON is broken', () => {
  expect(() => read({ rounds: '[{' })).toThrow('rounds is not valid JSON.');
});

test('outlines a list by its required fields', () => {
  expect(outline(schema.properties.rounds)).toEqual([{ user: '…', count: 0 }]);
});
