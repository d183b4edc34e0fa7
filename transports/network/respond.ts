import { STATUS_CODES, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { errorResponse, Refusal, type RequestId } from '../rpc/errors.js';
import { Challenge } from './caller.js';

function describe(
  error: unknown,
  id: RequestId | null,
): { status: number; headers: Record<string, string>; body: string } {
  const refusal = error instanceof Refusal ? error : undefined;
  const body = JSON.stringify(errorResponse(id, error));
  const headers: Record<string, string> = {
    'content-type': 'application/json',
    'content-length': String(Buffer.byteLength(body)),
  };
  if (refusal?.retryAfterSeconds) headers['retry-after'] = String(refusal.retryAfterSeconds);
  if (refusal?.status === 401) headers['www-authenticate'] = 'Bearer';
  if (error instanceof Challenge) headers['www-authenticate'] = error.header;
  return { status: refusal?.status ?? 500, headers, body };
}

/** Answers with the refusal's HTTP status, and a JSON-RPC error as the body. */
export function refuseRequest(
  response: ServerResponse,
  error: unknown,
  id: RequestId | null = null,
): void {
  if (response.headersSent) return void response.destroy();
  const { status, headers, body } = describe(error, id);
  response.writeHead(status, headers).end(body);
}

export function refuseUpgrade(socket: Duplex, error: unknown): void {
  const { status, headers, body } = describe(error, null);
  const lines = Object.entries({ ...headers, connection: 'close' }).map((pair) => pair.join(': '));
  const reply = [`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, ...lines, '', body].join('\r\n');
  socket.on('error', () => socket.destroy()).end(reply, () => socket.destroy());
}
