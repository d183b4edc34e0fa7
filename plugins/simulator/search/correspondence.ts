// Works back from a value that the contract compared to the part of an input that it came from.
import { foldedText } from './observation.js';
import { isLeaf, numberIn, putAt, type Json } from './slots.js';
import type { Field } from './visit.js';

/** Another message for the input that holds `field`. */
export interface Edit {
  field: Field;
  data: Json;
}

const MIN_PART_LENGTH = 3;
const MAX_TEXT_LENGTH = 1500;
const MAX_LIST_LENGTH = 64;
const MAX_INDEX = 1000;
const HEADER_BYTES = 4;

/** A field that passed a test of its type keeps that type. */
export function inTypeOf(old: Json, value: Json): Json {
  if (typeof old === 'number') return numberIn(value) ?? value;
  return numberIn(old) !== undefined && typeof value === 'number' ? String(value) : value;
}

/** Undoes on `wanted` the change of case that made `seen` from `sent`. */
function inCaseOf(sent: string, seen: string, wanted: string): string {
  if (seen === sent || seen === sent.toLowerCase()) return wanted;
  if (seen === sent.toUpperCase()) return wanted.toLowerCase();
  return wanted.charAt(0).toLowerCase() + wanted.slice(1);
}

function resized(value: Json, length: number): Json | undefined {
  if (!Number.isInteger(length) || length < 0) return undefined;
  if (typeof value === 'string' && length <= MAX_TEXT_LENGTH)
    return value.padEnd(length, value || 'a').slice(0, length);
  if (!Array.isArray(value) || length > MAX_LIST_LENGTH) return undefined;
  return Array.from({ length }, (_, index) => {
    const item = value[index] ?? value.at(-1) ?? 1;
    if (index < value.length || !isLeaf(item)) return item;
    // The items differ, as a list may have to be free of repeats.
    return typeof item === 'number' ? item + index : item.slice(0, -2) + (10 + index);
  });
}

/** For a field that reached the comparison in part, or as a measure of itself. */
function derivedValue({ value, path }: Field, seen: Json, wanted: Json): Json | undefined {
  if (typeof seen === 'string') {
    if (typeof value !== 'string' || typeof wanted !== 'string' || seen === '') return undefined;
    const at = value.toLowerCase().indexOf(seen.toLowerCase());
    const isPart = at === 0 || (at > 0 && seen.length >= MIN_PART_LENGTH - 1);
    return isPart ? value.slice(0, at) + wanted + value.slice(at + seen.length) : undefined;
  }
  const target = numberIn(wanted);
  if (typeof seen !== 'number' || target === undefined) return undefined;
  const number = numberIn(value);
  // An id that counts from 1 is often an index plus one.
  if (number !== undefined && Math.abs(number - seen) === 1 && Math.abs(target) < MAX_INDEX)
    return inTypeOf(value, target + number - seen);
  if (typeof value !== 'string' && !Array.isArray(value)) return undefined;
  if (value.length === seen) return resized(value, target);
  const at =
    typeof value === 'string' && path === '' ? value.indexOf(String.fromCharCode(seen)) : -1;
  const isHeader = at >= 0 && at < HEADER_BYTES && target >= 0 && target < 128;
  return isHeader
    ? `${value.slice(0, at)}${String.fromCharCode(target)}${value.slice(at + 1)}`
    : undefined;
}

function derivedEdits(fields: readonly Field[], seen: Json, wanted: Json): Edit[] {
  return fields.flatMap((field) => {
    const value = derivedValue(field, seen, wanted);
    return value === undefined ? [] : { field, data: field.put(value) };
  });
}

/** For a text that was built around fields, such as `"on" + op` or `${service}.${action}`. */
function fillPattern(fields: readonly Field[], seen: string, wanted: string): Edit[] {
  const parts = fields
    .filter(({ value, input }) => isLeaf(value) && input === fields[0]?.input)
    .map((field) => ({ field, sent: String(field.value) }))
    .filter(({ sent }) => sent.length >= (numberIn(sent) !== undefined ? 2 : MIN_PART_LENGTH))
    .map((part) => ({ ...part, at: seen.toLowerCase().indexOf(part.sent.toLowerCase()) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at)
    .filter(
      ({ at }, index, all) => at >= (all[index - 1]?.at ?? 0) + (all[index - 1]?.sent.length ?? 0),
    );
  const [first] = parts;
  if (!first || !wanted.startsWith(seen.slice(0, first.at))) return [];

  let data = first.field.put(first.field.value);
  let rest = wanted.slice(first.at);
  for (const [index, { field, sent, at }] of parts.entries()) {
    const next = parts[index + 1];
    const glue = seen.slice(at + sent.length, next?.at);
    const end = next
      ? glue
        ? rest.indexOf(glue)
        : rest.search(/(?<=.)[A-Z]/)
      : rest.length - glue.length;
    if (end <= 0 || !rest.startsWith(glue, end)) return [];
    const value = inCaseOf(sent, seen.slice(at, at + sent.length), rest.slice(0, end));
    data = putAt(data, field.path, inTypeOf(field.value, value));
    rest = rest.slice(end + glue.length);
  }
  return [{ field: first.field, data }];
}

/** For the fields that reached the comparison whole. */
export function exactEdits(fields: readonly Field[], seen: Json, wanted: Json): Edit[] {
  if (!isLeaf(seen) && typeof seen !== 'boolean') return [];
  const text = foldedText(seen);
  return fields
    .filter(({ value }) => typeof value !== 'object' && foldedText(value) === text)
    .map((field) => {
      const { value } = field;
      const isText =
        typeof value === 'string' && typeof seen === 'string' && typeof wanted === 'string';
      // What was compared as it was sent must take the type of the other side.
      const next = isText ? inCaseOf(value, seen, wanted) : inTypeOf(value, wanted);
      const isConverted = typeof value !== typeof seen || typeof seen === 'number';
      return { field, data: field.put(isText || isConverted ? next : wanted) };
    });
}

/** The edits that should make the contract see `wanted` where it saw `seen`. */
export function editsFor(fields: readonly Field[], seen: Json, wanted: Json): Edit[] {
  const exact = exactEdits(fields, seen, wanted);
  // A field may equal a list's length by chance.
  const lists = fields.filter(({ value }) => Array.isArray(value) && value.length === seen);
  if (exact.length > 0) return [...exact, ...derivedEdits(lists, seen, wanted)];
  const built =
    typeof seen === 'string' && isLeaf(wanted) ? fillPattern(fields, seen, String(wanted)) : [];
  return built.length > 0 ? built : derivedEdits(fields, seen, wanted);
}
