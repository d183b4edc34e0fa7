import type { Json } from './contract.js';
import { isObject } from './fields.js';
import { MAX_DEPTH, MAX_ID_LENGTH, MAX_INPUT_BYTES } from './limits.js';

export interface Input {
  caller: string;
  bytes: Buffer;
}

export interface UserRequest {
  caller: string;
  isTooLarge: boolean;
  text: string;
  /** Missing unless the input is a JSON object within the size limit. */
  message: Json | undefined;
  /** The fields that the reply repeats. */
  echo: Json;
}

// Deeper JSON could overflow the stack on one node, and not on another.
function isShallow(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((part) => isShallow(part, depth - 1));
}

export function parseObject(text: string): Json | undefined {
  try {
    const value: unknown = JSON.parse(text.trim());
    return isObject(value) && isShallow(value, MAX_DEPTH) ? value : undefined;
  } catch {
    return undefined;
  }
}

// Where `id` names an escrow or a proposal, the reply is about that same one, so it cannot clash.
function echoOf(message: Json | undefined): Json {
  const echo: Json = {};
  for (const name of ['cmd', 'id', 'requestId', 'seq']) {
    const value = message?.[name];
    const isShortText = typeof value === 'string' && value.length <= MAX_ID_LENGTH;
    if (isShortText || Number.isFinite(value)) echo[name] = value;
  }
  return echo;
}

export function parseRequest({ caller, bytes }: Input): UserRequest {
  const isTooLarge = bytes.length > MAX_INPUT_BYTES;
  const text = isTooLarge ? '' : bytes.toString('utf8');
  const message = parseObject(text);
  return { caller: String(caller), isTooLarge, text, message, echo: echoOf(message) };
}
