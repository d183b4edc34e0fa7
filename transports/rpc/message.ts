import { describeJsonError } from '../../core/config/json-file.js';
import { isRecord } from '../../core/config/merge.js';
import type { Limits } from '../../core/config/schema.js';
import { Refusal, type RequestId } from './errors.js';

export interface RpcRequest {
  method: string;
  /** Absent on a notification. */
  id?: RequestId | null;
  params?: unknown;
}

const utf8 = new TextDecoder('utf-8', { fatal: true });
const [QUOTE, BACKSLASH] = [0x22, 0x5c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end !== -1; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(end - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

/** Reads the text and not the parsed value, so that a hostile message is never built. */
export function nestsDeeperThan(text: string, maxDepth: number): boolean {
  let depth = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === QUOTE) index = endOfString(text, index);
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if ((code === OPEN_LIST || code === OPEN_OBJECT) && ++depth > maxDepth) return true;
  }
  return false;
}

export function tooLarge({ maxMessageBytes }: Limits): Refusal {
  const message = `The message is larger than the limit of ${maxMessageBytes} bytes.`;
  return new Refusal(413, 'MESSAGE_TOO_LARGE', message, 'Send less, or raise maxMessageBytes.');
}

export const invalidRequest = (problem: string): Refusal =>
  new Refusal(400, 'INVALID_REQUEST', `This is not a JSON-RPC 2.0 request: ${problem}.`);

/** One message or a batch, within the limits on depth and batch size. */
export function parseMessage(bytes: Buffer, { maxJsonDepth, maxBatchSize }: Limits): unknown {
  let text: string;
  try {
    text = utf8.decode(bytes);
  } catch {
    throw new Refusal(400, 'PARSE_ERROR', 'The message is not UTF-8 text.', 'Send it as UTF-8.');
  }
  if (nestsDeeperThan(text, maxJsonDepth)) {
    const message = `The message nests deeper than the limit of ${maxJsonDepth} levels.`;
    throw new Refusal(400, 'JSON_TOO_DEEP', message, 'Flatten it, or raise maxJsonDepth.');
  }
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    const message = `The message is not valid JSON: ${describeJsonError(text)}.`;
    throw new Refusal(400, 'PARSE_ERROR', message);
  }
  if (!Array.isArray(value)) return value;
  if (value.length === 0) throw invalidRequest('the batch is empty');
  if (value.length > maxBatchSize) {
    const message = `The batch has ${value.length} messages, and the limit is ${maxBatchSize}.`;
    throw new Refusal(400, 'BATCH_TOO_LARGE', message, 'Split it, or raise maxBatchSize.');
  }
  return value;
}

const isId = (id: unknown): id is RequestId => typeof id === 'string' || typeof id === 'number';

export const idOf = (message: unknown): RequestId | null =>
  isRecord(message) && isId(message.id) ? message.id : null;

export function toRequest(message: unknown): RpcRequest {
  if (!isRecord(message)) throw invalidRequest('it must be an object');
  const { jsonrpc, method, id, params } = message;
  if (jsonrpc !== '2.0') throw invalidRequest('"jsonrpc" must be "2.0"');
  if (typeof method !== 'string') throw invalidRequest('"method" must be a string');
  if (id != null && !isId(id)) throw invalidRequest('"id" must be a string or a number');
  if (params !== undefined && (typeof params !== 'object' || params === null)) {
    throw invalidRequest('"params" must be an object');
  }
  return message as unknown as RpcRequest;
}

/** The id that a `notifications/cancelled` names. */
export function cancelledId({ method, params }: RpcRequest): RequestId | undefined {
  const isCancel = method === 'notifications/cancelled' && isRecord(params);
  return isCancel && isId(params.requestId) ? params.requestId : undefined;
}

export const EDGE_LENGTH = 256;
const ID = String.raw`"id"\s*:\s*(-?(?:0|[1-9]\d*)|"[ !#-[\]-~]*")`;
const ENVELOPE_FIELD = String.raw`"(?:jsonrpc|method)"\s*:\s*"[^"\\]*"`;
const ID_AT_START = new RegExp(String.raw`^\s*\{\s*(?:${ENVELOPE_FIELD}\s*,\s*)*${ID}\s*[,}]`);
const ID_AT_END = new RegExp(String.raw`,\s*${ID}(?:\s*,\s*${ENVELOPE_FIELD})*\s*\}\s*$`);

/** The id of a request that was not parsed, so that its sender is not left waiting. */
export function idFromEdges(start: Buffer, end = start): RequestId | null {
  const match =
    ID_AT_START.exec(String(start.subarray(0, EDGE_LENGTH))) ??
    ID_AT_END.exec(String(end.subarray(-EDGE_LENGTH)));
  return match?.[1] === undefined ? null : (JSON.parse(match[1]) as RequestId);
}

/** JSON-RPC gives a parse error a null id. A message refused for a limit keeps its own. */
export const idForRefusal = (error: unknown, bytes: Buffer): RequestId | null =>
  error instanceof Refusal && error.code === 'PARSE_ERROR' ? null : idFromEdges(bytes);
