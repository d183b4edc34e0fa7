import type { z } from 'zod';
import { valueAt } from './describe-issues.js';
import { plainName } from './text.js';

const NO_REPAIR = Symbol('no repair');
// A repaired list may hold values that need repair in turn.
const MAX_PASSES = 3;

function toNumber(text: string): unknown {
  const decimal = /^[+-]?(\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.exec(text)?.[1];
  if (decimal === undefined) return NO_REPAIR;
  const number = Number(text);
  const digits = decimal.replace('.', '').replace(/^0+/, '');
  const isExact = /^[+-]?\d+$/.test(text) ? Number.isSafeInteger(number) : digits.length <= 15;
  const isInRange = Number.isFinite(number) && (number !== 0 || digits === '');
  return isExact && isInRange ? number : NO_REPAIR;
}

function toContainer(text: string): unknown {
  try {
    return /^[[{]/.test(text) ? JSON.parse(text) : NO_REPAIR;
  } catch {
    return NO_REPAIR;
  }
}

function toOption(text: string, options: readonly unknown[]): unknown {
  const matches = options.filter((option) => plainName(String(option)) === plainName(text));
  return matches.length === 1 ? matches[0] : NO_REPAIR;
}

function repair(issue: z.core.$ZodIssue, value: unknown): unknown {
  if (value === null) return undefined;
  if (typeof value !== 'string') return NO_REPAIR;
  const text = value.trim();
  if (issue.code === 'invalid_value') return toOption(text, issue.values);
  if (issue.code !== 'invalid_type') return NO_REPAIR;
  if (issue.expected === 'number') return toNumber(text);
  if (issue.expected === 'boolean') return toOption(text, [true, false]);
  return ['array', 'object', 'record'].includes(issue.expected) ? toContainer(text) : NO_REPAIR;
}

function applyRepairs(input: unknown, issues: readonly z.core.$ZodIssue[]): unknown {
  let copy: unknown;
  for (const issue of issues) {
    const key = issue.path.at(-1);
    const repaired = key === undefined ? NO_REPAIR : repair(issue, valueAt(input, issue.path));
    if (key === undefined || repaired === NO_REPAIR) continue;
    copy ??= structuredClone(input);
    Reflect.set(valueAt(copy, issue.path.slice(0, -1)) as object, key, repaired);
  }
  return copy;
}

/**
 * Parses what people and models really send: "3" for 3, "Escrow" for "escrow", null for an omitted
 * field, a list as JSON text. Only a value that the schema refused is ever changed. `prepare` sees
 * the input before each attempt, and so also what was sent as JSON text.
 */
export function parseForgiving<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  { prepare = (same: unknown): unknown => same, isOneOff = false } = {},
): z.ZodSafeParseResult<z.output<Schema>> {
  let current = prepare(input);
  // Compiling a schema costs more than it saves where it is used once, as a config's is.
  let result = schema.safeParse(current, isOneOff ? { jitless: true } : undefined);
  for (let pass = 0; !result.success && pass < MAX_PASSES; pass++) {
    current = applyRepairs(current, result.error.issues);
    if (current === undefined) break;
    current = prepare(current);
    result = schema.safeParse(current);
  }
  return result;
}
