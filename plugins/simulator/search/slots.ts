import { isUtf8 } from 'node:buffer';

export type Json = string | number | boolean | null | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/** A part of a message that can be changed: a field, an item, a word, or what a text encodes. */
export interface Slot {
  /** The same in every message of this shape. */
  path: string;
  /** Of the nearest field. */
  name: string;
  value: Json;
  /** Where the value is the whole of a JSON text in the message, that text. */
  text?: string;
  isWord?: boolean;
  /** Whether it is a text that holds JSON, and so has fields of its own. */
  isEnvelope?: boolean;
  /** The message with another value here, or with none. */
  put(value: Json | undefined): Json;
}

const MAX_SLOTS = 120;
const MAX_DEPTH = 8;
const WORD = /[\p{L}\p{N}_.-]+/gu;
const ENCODED = { hex: /^(?:[0-9a-f]{2}){2,}$/i, base64: /^[\w+/-]{3,}={0,2}$/ } as const;

export const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const isLeaf = (value: Json): value is string | number =>
  typeof value === 'string' || typeof value === 'number';

export function numberIn(value: Json): number | undefined {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && /^-?\d+(?:\.\d+)?$/.test(value) ? Number(value) : undefined;
}

export const textOf = (value: Json | undefined = ''): string =>
  typeof value === 'string' ? value : JSON.stringify(value);

export const childPath = (path: string, key: string | number): string => `${path}/${key}`;

function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

function withField(owner: JsonObject, key: string, value: Json | undefined): JsonObject {
  const entries = Object.entries(owner).map(([name, old]) => [name, name === key ? value : old]);
  return Object.fromEntries(entries.filter(([, kept]) => kept !== undefined)) as JsonObject;
}

function partsOfText(slot: Slot, text: string): Slot[] {
  const { path, name, put } = slot;
  const jsonAt = text.search(/[{[]/);
  const inner = jsonAt < 0 ? undefined : parseJson(text.slice(jsonAt));
  const head = inner === undefined ? text : text.slice(0, jsonAt);
  const parts: Slot[] = [];

  const words = [...head.matchAll(WORD)];
  if (words[0]?.[0] !== text) {
    for (const [position, { 0: word, index }] of words.entries()) {
      const [before, after] = [text.slice(0, index), text.slice(index + word.length)];
      parts.push({
        ...{ path: `${path}#${position}`, name, value: word, isWord: true },
        put: (value) =>
          put((value === undefined ? before.slice(0, -1) : before + textOf(value)) + after),
      });
    }
  }
  if (inner !== undefined) {
    slot.isEnvelope = true;
    parts.push({
      ...{ path: `${path}#json`, name, value: inner, text: text.slice(jsonAt).trim() },
      put: (value) => put(head + textOf(value)),
    });
  }
  for (const encoding of ['hex', 'base64'] as const) {
    const bytes = ENCODED[encoding].test(text) && Buffer.from(text, encoding);
    if (!bytes || !isUtf8(bytes) || !/^[{[].*[}\]]$/s.test(bytes.toString())) continue;
    slot.isEnvelope = true;
    parts.push({
      ...{ path: `${path}#${encoding}`, name, value: bytes.toString() },
      put: (value) => put(Buffer.from(textOf(value)).toString(encoding)),
    });
  }
  return parts;
}

function partsOf(slot: Slot): Slot[] {
  const { path, name, value, put } = slot;
  if (typeof value === 'string') return slot.isWord ? [] : partsOfText(slot, value);
  if (Array.isArray(value)) {
    return value.map((item, index) => ({
      ...{ path: childPath(path, index), name, value: item },
      put: (next) => put(next === undefined ? value.toSpliced(index, 1) : value.with(index, next)),
    }));
  }
  // Extended JSON for bytes is one value, and any other form of it would not encode.
  if (!isObject(value) || '$binary' in value) return [];
  return Object.entries(value).map(([key, item]) => ({
    ...{ path: childPath(path, key), name: key, value: item },
    put: (next) => put(withField(value, key, next)),
  }));
}

/** JSON is the same message whether it is given as text or as a value. */
function asMessage(value: Json = ''): Json {
  return (typeof value === 'string' && /^[{[]/.test(value) ? parseJson(value) : undefined) ?? value;
}

/** The message itself, then its parts, level by level. */
export function slotsOf(message: Json): Slot[] {
  const text = typeof message === 'string' ? undefined : JSON.stringify(message);
  const slots: Slot[] = [{ path: '', name: '', value: message, text, put: asMessage }];
  let level = [...slots];
  for (let depth = 0; depth < MAX_DEPTH && slots.length < MAX_SLOTS; depth++) {
    level = level.flatMap(partsOf).slice(0, MAX_SLOTS - slots.length);
    slots.push(...level);
  }
  return slots;
}

export const putAt = (message: Json, path: string, value: Json | undefined): Json =>
  slotsOf(message)
    .find((slot) => slot.path === path)
    ?.put(value) ?? message;

/** The message with each string or number for which `change` gives another. */
export function mapLeaves(message: Json, change: (slot: Slot) => Json | undefined): Json {
  return slotsOf(message).reduce((result, slot) => {
    const value = isLeaf(slot.value) && !slot.isEnvelope ? change(slot) : undefined;
    return value === undefined || value === slot.value ? result : putAt(result, slot.path, value);
  }, message);
}
