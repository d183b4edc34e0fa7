// The two encodings of a user port's messages.
import { createRequire } from 'node:module';
import { isRecord, packagePath } from '../../../core/index.js';

/** What a contract wrote. Any other Buffer in a message is a key, a hash or a signature. */
export class Content {
  constructor(readonly bytes: Buffer) {}
}

export interface Wire {
  encode(message: object): Buffer;
  /** Gives nothing for bytes that are no message. */
  decode(bytes: Buffer): Record<string, unknown> | undefined;
  /** A field that holds a key, a hash or a signature. */
  binary(field: unknown): Buffer | undefined;
  /** A field that holds an input, a request or a container. */
  content(field: unknown): Buffer | undefined;
}

const LOOKS_LIKE_JSON = /^(?:\{.*\}|\[.*\]|".*"|true|false|\d+(?:\.\d+)?)$/s;

/** hpcore pastes in what looks like JSON unchecked, so a bad output spoils its whole message. */
function toJson(value: unknown): string {
  if (value instanceof Content) {
    const text = value.bytes.toString();
    return LOOKS_LIKE_JSON.test(text) ? text : JSON.stringify(text);
  }
  if (Buffer.isBuffer(value)) return `"${value.toString('hex')}"`;
  if (Array.isArray(value)) return `[${value.map(toJson).join()}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields.map(([name, field]) => `"${name}":${toJson(field)}`).join()}}`;
}

function unwrap(value: unknown): unknown {
  if (value instanceof Content) return value.bytes;
  if (Array.isArray(value)) return value.map(unwrap);
  if (Buffer.isBuffer(value) || !isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, unwrap(field)]));
}

function attempt(parse: () => unknown): Record<string, unknown> | undefined {
  try {
    const value = parse();
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** A contract's messages are answered synchronously, and most runs never need these packages. */
export const loadNow = <Module>(name: string): Module =>
  createRequire(packagePath('package.json'))(name) as Module;

let bsonLibrary: typeof import('bson') | undefined;
const bson = (): typeof import('bson') => (bsonLibrary ??= loadNow<typeof import('bson')>('bson'));
const asBuffer = (field: unknown): Buffer | undefined =>
  Buffer.isBuffer(field) ? field : undefined;

export const WIRES: Record<'json' | 'bson', Wire> = {
  json: {
    encode: (message) => Buffer.from(toJson(message)),
    decode: (bytes) => attempt(() => JSON.parse(bytes.toString())),
    binary: (field) =>
      typeof field === 'string' && field.length % 2 === 0 && /^[0-9a-f]+$/i.test(field)
        ? Buffer.from(field, 'hex')
        : undefined,
    content: (field) => (typeof field === 'string' ? Buffer.from(field) : undefined),
  },
  bson: {
    encode: (message) => Buffer.from(bson().serialize(unwrap(message) as object)),
    decode: (bytes) => attempt(() => bson().deserialize(bytes, { promoteBuffers: true })),
    binary: asBuffer,
    content: asBuffer,
  },
};
