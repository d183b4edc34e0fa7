import type { Failure, Json, ToolCall, ToolInfo, ToolOutcome } from '../../protocol.js';
import { toFailure } from '../../../web/failure.js';
import { RpcSocket, type RequestOptions } from '../client/socket.js';
import { updateSession } from '../state/session.js';
import { recordExchange } from '../state/traffic.js';

// A browser hides why an upgrade was refused, so make sure of the session before each connection.
const socket = new RpcSocket(() => updateSession('session'));
let calls = 0;

export async function listTools(): Promise<ToolInfo[]> {
  return (await socket.request('tools/list', {})).tools as ToolInfo[];
}

function toOutcome({ isError, _meta, structuredContent }: Json): ToolOutcome {
  return isError ? (_meta as { error: Failure }) : { output: structuredContent as Json };
}

export async function callTool(
  { name, args }: ToolCall,
  options: RequestOptions,
): Promise<ToolOutcome> {
  const exchange = { id: `socket-${++calls}`, channel: 'WebSocket' as const, name, args };
  recordExchange(exchange);
  const outcome = await socket
    .request('tools/call', { name, arguments: args }, options)
    .then(toOutcome, (error: unknown) => ({ error: toFailure(error) }));
  recordExchange({ ...exchange, ...outcome });
  return outcome;
}
