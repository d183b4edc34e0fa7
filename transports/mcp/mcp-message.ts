import {
  InitializeRequestSchema,
  JSONRPCRequestSchema,
  type JSONRPCMessage,
} from '@modelcontextprotocol/sdk/types.js';
import { isRecord } from '../../core/config/merge.js';
import { describeIssues } from '../../core/describe-issues.js';
import { Refusal } from '../rpc/errors.js';
import { invalidRequest, toRequest } from '../rpc/message.js';

/** The SDK would call this an internal error, and answer with a dump of zod's issues. */
function checkHandshake(request: object): void {
  const { error } = InitializeRequestSchema.safeParse(request);
  if (error) throw new Refusal(400, 'INVALID_PARAMS', describeIssues(error, request));
}

/** Refuses with a reason what the SDK would drop in silence, leaving its sender to wait. */
export function toMcpMessage(message: unknown): JSONRPCMessage {
  const isResponse = isRecord(message) && ('result' in message || 'error' in message);
  if (isResponse || toRequest(message).id === undefined) return message as JSONRPCMessage;
  const { data, error } = JSONRPCRequestSchema.safeParse(message);
  if (!data) throw invalidRequest(describeIssues(error, message).slice(0, -1));
  if (data.method === 'initialize') checkHandshake(data);
  return data;
}
