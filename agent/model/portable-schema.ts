import type { JSONSchema7 } from 'ai';
import { clip } from '../../core/index.js';

// One declaration that a provider refuses fails the whole request, and so every turn. Gemini is
// the strictest: it has no maps, tuples or untyped values, and few formats. Anthropic limits the
// names of fields, and OpenAI needs `items`. So all get the subset that all of them take.

type Schema = JSONSchema7 & { prefixItems?: unknown };

export interface Portable {
  schema: JSONSchema7;
  /** Turns what a model sent for `schema` into what the tool takes. */
  restore: (value: unknown) => unknown;
}

const SCALARS: unknown[] = ['string', 'number', 'integer', 'boolean'];
const KEPT = ['description', 'default', 'minimum', 'maximum', 'pattern', 'minItems', 'maxItems'];
const MAX_SCHEMA_TEXT = 2000;

const unchanged = (value: unknown): unknown => value;
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const asSchema = (definition: unknown): Schema => (isObject(definition) ? definition : {});
const keptOf = (schema: Schema): Schema =>
  Object.fromEntries(Object.entries(schema).filter(([keyword]) => KEPT.includes(keyword)));
const described = (...sentences: (string | undefined)[]): string =>
  sentences.filter(Boolean).join('\n');

/** A name of a tool or a field, in the characters that every provider takes. */
export const wireName = (name: string): string =>
  name
    .replace(/[^\w-]/g, '_')
    .replace(/^(?![a-z_])/i, '_')
    .slice(0, 64);

/** Text that is no JSON, or whose numbers would lose digits, is left for the tool to judge. */
function readJson(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  try {
    return JSON.parse(value, (_key, each: unknown) => {
      if (Number.isInteger(each) && !Number.isSafeInteger(each)) throw new RangeError(value);
      return each;
    });
  } catch {
    return value;
  }
}

function asJsonText({ description, ...shape }: Schema): Portable {
  const form =
    Object.keys(shape).length > 0
      ? `JSON text that fits ${clip(JSON.stringify(shape), MAX_SCHEMA_TEXT)}`
      : 'Any value, as JSON text';
  return {
    schema: { type: 'string', description: described(description, form) },
    restore: readJson,
  };
}

function asScalar(schema: Schema): Portable {
  const { type, description, format } = schema;
  const choices = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  const isEnum = type === 'string' && choices?.includes('') === false;
  const notes = described(
    description,
    format && `Format: ${format}`,
    choices && !isEnum ? `One of ${JSON.stringify(choices)}` : undefined,
  );
  const portable = { ...keptOf(schema), type, description: notes || undefined };
  return { schema: isEnum ? { ...portable, enum: choices } : portable, restore: unchanged };
}

function asList(schema: Schema): Portable {
  const item = toPortable(asSchema(schema.items));
  return {
    schema: { ...keptOf(schema), type: 'array', items: item.schema },
    restore: (value) => (Array.isArray(value) ? value.map(item.restore) : value),
  };
}

/** A tool's whole input, or an object in it. */
export function portableObject(schema: Schema): Portable {
  const fields = new Map<string, Portable & { name: string }>();
  for (const [name, definition] of Object.entries(schema.properties ?? {})) {
    const wire = fields.has(wireName(name)) ? wireName(`${fields.size}_${name}`) : wireName(name);
    fields.set(wire, { name, ...toPortable(asSchema(definition)) });
  }
  const properties = Object.fromEntries([...fields].map(([wire, field]) => [wire, field.schema]));
  const required = [...fields].flatMap(([wire, { name }]) =>
    schema.required?.includes(name) ? wire : [],
  );
  const restoreField = ([wire, value]: [string, unknown]): [string, unknown] => {
    const field = fields.get(wire);
    return field ? [field.name, field.restore(value)] : [wire, value];
  };
  return {
    schema: { description: schema.description, type: 'object', properties, required },
    restore: (value) =>
      isObject(value) ? Object.fromEntries(Object.entries(value).map(restoreField)) : value,
  };
}

/** The forms that a value may take, but for null. */
function formsOf({ anyOf, oneOf, ...rest }: Schema): Schema[] {
  const branches = (anyOf ?? oneOf)?.map(asSchema);
  const forms = branches
    ? branches.flatMap((branch) => formsOf({ ...branch, ...rest }))
    : [rest.type].flat().map((type) => ({ ...rest, type }));
  return forms.filter(({ type }) => type !== 'null');
}

function toPortable(schema: Schema): Portable {
  const forms = formsOf(schema);
  const [form] = forms;
  if (form && forms.length === 1) {
    if (SCALARS.includes(form.type)) return asScalar(form);
    if (form.type === 'array' && !form.prefixItems && !Array.isArray(form.items))
      return asList(form);
    if (Object.keys(form.properties ?? {}).length > 0) return portableObject(form);
  }
  const takesAnyText = forms.some((each) => each.type === 'string' && !each.enum && !each.const);
  return takesAnyText && forms.every(({ type }) => SCALARS.includes(type))
    ? asScalar({ type: 'string', description: schema.description })
    : asJsonText(schema);
}
