// Every client loads tools/list, most of them into a model's context. These take from a schema what
// a model can do without. Each only loosens it, so what fits the whole schema fits the listed one.
import { isRecord } from '../config/merge.js';
import type { ObjectSchema } from './describe-tool.js';

type Schema = Record<string, unknown>;
type Keeps = (keyword: string, value: unknown, depth: number) => boolean;

/** `depth` is 1 for a field of the top object, and for that field's items. */
function prune(schema: Schema, keeps: Keeps, depth = 0): Schema {
  const inner = (value: unknown, at = depth): unknown => {
    if (Array.isArray(value)) return value.map((each) => inner(each, at));
    return isRecord(value) ? prune(value, keeps, at) : value;
  };
  const pruned: Schema = {};
  for (const [keyword, value] of Object.entries(schema)) {
    if (!keeps(keyword, value, depth)) continue;
    if (keyword === 'properties') {
      const fields = Object.entries(value as Schema);
      pruned[keyword] = Object.fromEntries(
        fields.map(([name, of]) => [name, inner(of, depth + 1)]),
      );
    } else {
      const holdsSchemas = ['items', 'anyOf', 'additionalProperties'].includes(keyword);
      pruned[keyword] = holdsSchemas ? inner(value) : value;
    }
  }
  return pruned;
}

// The registry enforces these, and its error names the limit.
const LIMITS_ON_TEXT = ['minLength', 'maxLength'];

const isPlainKeys = (keyword: string, value: unknown): boolean =>
  keyword === 'propertyNames' &&
  Object.keys(value as Schema).every((each) => each === 'type' || LIMITS_ON_TEXT.includes(each));

export const compactInput = (schema: ObjectSchema): ObjectSchema =>
  prune(
    schema,
    (keyword, value) => !LIMITS_ON_TEXT.includes(keyword) && !isPlainKeys(keyword, value),
  ) as ObjectSchema;

/** A model reads a result itself, so its outline will do: its fields, and the names in them. */
export const compactOutput = (schema: ObjectSchema): ObjectSchema =>
  prune(schema, (keyword, _, depth) => {
    if (keyword === 'required') return depth === 0;
    return depth < 2 && ['type', 'anyOf', 'properties', 'items', 'enum'].includes(keyword);
  }) as ObjectSchema;
