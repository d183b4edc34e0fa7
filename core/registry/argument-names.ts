import type { z } from 'zod';
import { isRecord } from '../config/merge.js';
import { formatPath } from '../describe-issues.js';
import { clip, editDistance, plainName } from '../text.js';

type Schema = z.core.$ZodType;
type Path = readonly PropertyKey[];
type Refuse = (problem: string) => never;

const MIN_PART = 3;

const defOf = (schema: Schema): z.core.$ZodTypes['_zod']['def'] =>
  (schema as z.core.$ZodTypes)._zod.def;

const parse = (schema: Schema, value: unknown): z.ZodSafeParseResult<unknown> =>
  (schema as z.ZodType).safeParse(value);

/** The shape of a value, without its leaves and its nulls. */
const keysIn = (value: unknown): string | undefined =>
  JSON.stringify(value, (_, item: unknown) =>
    item == null ? undefined : typeof item === 'object' ? item : 0,
  );

/** A slip of the keyboard, else a longer or shorter form, else a word of a field's description. */
function nearestField(key: string, shape: z.core.$ZodShape): string | undefined {
  const given = plainName(clip(key));
  const distance = (field: string): number => editDistance(given, plainName(field));
  const isPart = (part: string, whole: string): boolean =>
    part.length >= MIN_PART && whole.includes(part);
  const wordsOn = (field: string): string[] =>
    (shape[field] as z.ZodType).description?.toLowerCase().split(/\W+/) ?? [];
  const fields = Object.keys(shape).sort((a, b) => distance(a) - distance(b));
  return (
    fields.find((field) => distance(field) <= Math.min(2, field.length / 3)) ??
    fields.find((field) => isPart(given, plainName(field)) || isPart(plainName(field), given)) ??
    fields.find((field) => given.length >= MIN_PART && wordsOn(field).includes(given))
  );
}

function unknownField(key: string, shape: z.core.$ZodShape, path: Path): string {
  const meant = nearestField(key, shape);
  const question = meant === undefined ? '' : ` Did you mean ${meant}?`;
  const choices = ` The fields there are: ${Object.keys(shape).join(', ') || 'none'}.`;
  return `${formatPath([...path, key])}: no such argument.${question}${path.length > 0 ? choices : ''}`;
}

function matchFields(
  { shape, catchall }: Pick<z.core.$ZodObjectDef, 'shape' | 'catchall'>,
  given: Record<string, unknown>,
  path: Path,
  refuse: Refuse,
): object {
  const others = catchall && defOf(catchall).type !== 'never' ? catchall : undefined;
  const matched = new Map<string, unknown>();
  let isSame = true;
  for (const key of Object.keys(given)) {
    const value = given[key];
    let field = key;
    if (!others && !Object.hasOwn(shape, key)) {
      isSame = false;
      if (value == null) continue;
      const [same, twin] = Object.keys(shape).filter((name) => plainName(name) === plainName(key));
      if (same === undefined || twin !== undefined) refuse(unknownField(key, shape, path));
      if ((matched.get(same) ?? given[same]) != null) {
        refuse(`${formatPath([...path, same])}: given twice, once as ${clip(key)}.`);
      }
      field = same;
    }
    const schema = Object.hasOwn(shape, field) ? shape[field] : others;
    if (value == null && matched.has(field)) continue;
    const item = matchArgumentNames(schema, value, refuse, [...path, field]);
    matched.set(field, item);
    isSame &&= item === value;
  }
  return isSame ? given : Object.fromEntries(matched);
}

/**
 * zod drops the keys that an object's schema does not list, so a misspelt one would leave a default
 * in force unseen. This reads `clusterSize` as `cluster_size`, and refuses every other such key.
 */
export function matchArgumentNames(
  schema: Schema | null | undefined,
  value: unknown,
  refuse: Refuse,
  path: Path = [],
): unknown {
  if (!schema || typeof value !== 'object' || value === null) return value;
  const match = (inner: Schema | undefined): unknown =>
    matchArgumentNames(inner, value, refuse, path);
  const matchAt = (key: PropertyKey, inner: Schema | null, item: unknown): unknown =>
    matchArgumentNames(inner, item, refuse, [...path, key]);
  const def = defOf(schema);
  switch (def.type) {
    case 'object':
      return isRecord(value) ? matchFields(def, value, path, refuse) : value;
    case 'record':
      if (!isRecord(value)) return value;
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, matchAt(key, def.valueType, item)]),
      );
    case 'array':
      return Array.isArray(value) ? value.map((item, at) => matchAt(at, def.element, item)) : value;
    case 'tuple':
      if (!Array.isArray(value)) return value;
      return value.map((item, at) => matchAt(at, def.items[at] ?? def.rest, item));
    case 'union':
      return match(def.options.find((option) => parse(option, value).success));
    case 'intersection': {
      const [left, right] = [defOf(def.left), defOf(def.right)];
      if (left.type !== 'object' || right.type !== 'object' || !isRecord(value)) return value;
      const shape = { ...left.shape, ...right.shape };
      return matchFields({ shape, catchall: left.catchall ?? right.catchall }, value, path, refuse);
    }
    case 'pipe': {
      if (defOf(def.in).type !== 'transform') return match(def.in);
      // z.preprocess may take other names on purpose, so it is its result that must fit.
      const prepared = parse(def.in, value).data;
      if (prepared === value) return match(def.out);
      const exact = matchArgumentNames(def.out, prepared, refuse, path);
      const isRenamed = exact !== prepared && keysIn(exact) !== keysIn(prepared);
      if (!isRenamed) return value;
      return refuse(`${formatPath(path) || 'arguments'}: spell each name as the schema does.`);
    }
    case 'lazy':
      return match(def.getter());
    default:
      return 'innerType' in def ? match(def.innerType) : value;
  }
}
