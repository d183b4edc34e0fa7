import { JSONRPCRequestSchema, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { isRecord } from '../../core/config/merge.js';
import { describeIssues } from '../../core/describe-issues.js';
import { invalidRequest, toRequest } from '../rpc/message.js';

/** Refuses with a reason what the SDK would drop in silence, leaving its sender to wait. */
export function toMcpMessage(message: unknown): JSONRPCMessage {
  const isResponse = isRecord(message) && ('result' in message || 'error' in message);
  if (isResponse || toRequest(message).id === undefined) return message as JSONRPCMessage;
  const { data, error } = JSONRPCRequestSchema.safeParse(message);
  if (data) return data;
  throw invalidRequest(describeIssues(error, message).slice(0, -1));
}
