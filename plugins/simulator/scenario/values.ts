import { isUtf8 } from 'node:buffer';
import { userKey } from './keys.js';
import { invalidScenario } from './parse.js';

const PLACEHOLDER = /\{\{\s*([^{}]{1,200})\.publicKey\s*\}\}/g;
const MAX_DEPTH = 100;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

/** Replaces `{{name.publicKey}}` in every string and key. */
export function fillKeys<Value>(value: Value, depth = 0): Value {
  if (depth > MAX_DEPTH) throw invalidScenario(`Data is nested more than ${MAX_DEPTH} deep.`);
  const fill = (item: unknown): unknown => fillKeys(item, depth + 1);
  if (typeof value === 'string') {
    return value.replace(PLACEHOLDER, (_, name: string) => userKey(name)) as Value;
  }
  if (Array.isArray(value)) return value.map(fill) as Value;
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map((entry) => entry.map(fill))) as Value;
}

export function toBytes(value: unknown): Buffer {
  if (ArrayBuffer.isView(value)) {
    return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  }
  return Buffer.from(typeof value === 'string' ? value : JSON.stringify(value));
}

export interface Codec {
  encode(data: unknown): Buffer;
  /** Always gives a value that JSON can carry. */
  decode(bytes: Buffer): unknown;
}

export function decodeJson(bytes: Buffer): unknown {
  if (!isUtf8(bytes)) return { base64: bytes.toString('base64') };
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return bytes.toString();
  }
}

const json: Codec = {
  encode: (data) => toBytes(typeof data === 'string' ? data : fillKeys(data)),
  decode: decodeJson,
};

export async function createCodec(protocol: 'json' | 'bson'): Promise<Codec> {
  if (protocol === 'json') return json;
  const { deserialize, EJSON, serialize } = await import('bson');
  return {
    encode: (data) =>
      isRecord(data) ? toBytes(serialize(EJSON.deserialize(fillKeys(data)))) : json.encode(data),
    decode(bytes) {
      try {
        return EJSON.serialize(deserialize(bytes));
      } catch {
        return json.decode(bytes);
      }
    },
  };
}
