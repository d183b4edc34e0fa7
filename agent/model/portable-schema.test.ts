import { expect, test } from '@jest/globals';
import { z } from '../../core/index.js';
import { portableObject, wireName } from './portable-schema.js';

const portable = (shape) => portableObject(z.toJSONSchema(z.object(shape), { io: 'input' }));
const declared = (field) => portable({ field }).schema.properties.field;

test.each([
  [z.enum(['a', 'b']).nullable(), { type: 'string', enum: ['a', 'b'] }],
  [z.union([z.number(), z.string()]).describe('Drops'), { type: 'string', description: 'Drops' }],
  [z.literal([1, 2]), { type: 'number', description: 'One of [1,2]' }],
  [z.url(), { type: 'string', description: 'Format: uri' }],
  [z.number().min(1).default(3), { type: 'number', minimum: 1, default: 3 }],
  [z.unknown(), { type: 'string', description: 'Any value, as JSON text' }],
])('tells a model what a field takes: %#', (field, expected) => {
  expect(declared(field)).toEqual(expected);
});

test('keeps the shape of what goes as JSON text in its description', () => {
  expect(declared(z.record(z.string(), z.boolean()).describe('Flags')).description).toMatch(
    /^Flags\nJSON text that fits .*"additionalProperties":\{"type":"boolean"\}/,
  );
});

test('takes a schema that refers to itself', () => {
  const tree = z.object({ children: z.array(z.lazy(() => tree)) });
  expect(portable({ tree }).restore({ tree: '{"children":[]}' })).toEqual({
    tree: { children: [] },
  });
});

test('never rounds a number, and never decodes a plain text', () => {
  const args = { any: '[12345678901234567890]', text: '{"a":1}' };
  expect(portable({ any: z.unknown(), text: z.string() }).restore(args)).toEqual(args);
});

test('keeps apart the names that become the same', () => {
  const { schema, restore } = portable({ 'a b': z.string(), 'a/b': z.string() });
  const [first, second] = schema.required;
  expect(restore({ [first]: 'x', [second]: 'y' })).toEqual({ 'a b': 'x', 'a/b': 'y' });
  expect(wireName('3d_print')).toBe('_3d_print');
});
