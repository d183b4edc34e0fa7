import type { Json, ToolInfo } from '../../protocol.js';
import { PageError } from '../../../web/failure.js';

export interface Schema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  maxLength?: number;
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  additionalProperties?: Schema | boolean;
}

export type FieldKind = 'choice' | 'number' | 'line' | 'text' | 'files' | 'json';

export interface FormField {
  name: string;
  kind: FieldKind;
  isRequired: boolean;
  schema: Schema;
  /** For a choice. */
  options: unknown[];
}

const LONG_TEXT = 2000;
const MAX_OUTLINE_DEPTH = 5;

function kindOf(name: string, { type, maxLength = 0, ...schema }: Schema): FieldKind {
  if (schema.enum || type === 'boolean') return 'choice';
  if (type === 'number' || type === 'integer') return 'number';
  if (type === 'string') return maxLength >= LONG_TEXT || name === 'source' ? 'text' : 'line';
  return type === 'object' && name === 'files' ? 'files' : 'json';
}

export const fieldsOf = ({
  properties = {},
  required = [],
}: ToolInfo['inputSchema']): FormField[] =>
  Object.entries(properties as Record<string, Schema>).map(([name, schema]) => ({
    name,
    schema,
    kind: kindOf(name, schema),
    isRequired: required.includes(name),
    options: schema.enum ?? [true, false],
  }));

/** A value in the schema's shape, to show how its JSON is written. */
export function outline(schema: Schema, depth = 0): unknown {
  if (depth > MAX_OUTLINE_DEPTH) return '…';
  if (schema.enum) return schema.enum[0];
  if (schema.type === 'array') return [outline(schema.items ?? {}, depth + 1)];
  if (schema.type === 'number' || schema.type === 'integer') return 0;
  if (schema.type === 'boolean') return false;
  if (schema.type !== 'object') return '…';
  const properties = Object.entries(schema.properties ?? {});
  const required = properties.filter(([name]) => schema.required?.includes(name));
  const shown = required.length > 0 ? required : properties.slice(0, 2);
  return Object.fromEntries(shown.map(([name, inner]) => [name, outline(inner, depth + 1)]));
}

function readValue({ name, kind, options, schema }: FormField, text: string): unknown {
  if (kind === 'line' || kind === 'text') return text;
  if (kind === 'choice') return options[Number(text)];
  // What is no number goes as it is, for the tool to refuse in its own words.
  if (kind === 'number') return Number.isFinite(Number(text)) ? Number(text) : text;
  try {
    return JSON.parse(text);
  } catch (error) {
    if (schema.type !== 'array' && schema.type !== 'object') return text;
    const hint = (error as Error).message;
    throw new PageError({ code: 'INVALID_ARGUMENTS', message: `${name} is not valid JSON.`, hint });
  }
}

/** An empty field is left out, so that the tool's default applies. */
export function readFields(fields: readonly FormField[], read: (name: string) => string): Json {
  const filled = fields.filter(({ name }) => read(name).trim() !== '');
  return Object.fromEntries(
    filled.map((field) => [field.name, readValue(field, read(field.name))]),
  );
}
