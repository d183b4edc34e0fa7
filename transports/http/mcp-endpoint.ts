import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import type { ToolError } from '../../core/errors.js';
import type { Kernel } from '../../core/kernel.js';
import type { McpMount } from '../mcp/answer.js';
import { isModern, isModernRevision } from '../mcp/era.js';
import { toMcpMessage } from '../mcp/mcp-message.js';
import { connectMcp } from '../mcp/mcp-server.js';
import type { Admission } from '../network/admission.js';
import { refuseRequest } from '../network/respond.js';
import { Refusal, type RequestId } from '../rpc/errors.js';
import { cancelledId, idForRefusal, idOf, invalidRequest } from '../rpc/message.js';
import { parseMessage, type RpcRequest } from '../rpc/message.js';
import { progressTokenOf } from '../rpc/methods.js';
import { OpenCalls } from '../rpc/open-calls.js';
import { readBody } from './read-body.js';

interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  requestId: string;
  client: string;
}

/**
 * A cancellation comes in a request of its own and names only an id, which other clients use too.
 * So `initialize` hands out a random label as Mcp-Session-Id, to tell them apart. Nothing is stored
 * under it, no request needs it, and any replica takes any label.
 */
function callKey({ request, client }: Exchange, id: RequestId): string {
  return JSON.stringify([request.headers['mcp-session-id'] ?? [client], id]);
}

function requestsIn(body: unknown): RpcRequest[] {
  const messages: object[] = [body].flat().map(toMcpMessage);
  return messages.filter((message): message is RpcRequest => 'method' in message);
}

/** curl and fetch accept anything by default, which the SDK takes for accepting nothing. */
function spellOutAccept({ headers, rawHeaders }: IncomingMessage): void {
  if (headers.accept !== undefined && !headers.accept.includes('*/*')) return;
  headers.accept = 'application/json, text/event-stream';
  rawHeaders.push('accept', headers.accept);
}

/** Stateless Streamable HTTP: one light SDK server for each request, all on the one registry. */
export class McpEndpoint {
  private readonly calls = new OpenCalls<string>();

  constructor(
    private readonly kernel: Kernel,
    private readonly admission: Admission,
  ) {}

  async handle(
    request: IncomingMessage,
    response: ServerResponse,
    requestId: string,
  ): Promise<void> {
    if (request.method !== 'POST') {
      response.setHeader('allow', 'POST');
      throw new Refusal(405, 'INVALID_REQUEST', '/mcp is stateless, and takes only POST.');
    }
    const { limits } = this.kernel.config;
    const client = this.admission.clientOf(request);
    const bytes = await readBody(request, limits);
    let body: unknown;
    try {
      body = parseMessage(bytes, limits);
      await this.answer({ request, response, requestId, client }, body);
    } catch (error) {
      this.admission.noteRefusal(error, { transport: 'http', client, requestId });
      refuseRequest(response, error, idOf(body) ?? idForRefusal(error, bytes));
    }
  }

  stopAll(reason: ToolError): void {
    this.calls.stopAll(reason);
  }

  private async answer(exchange: Exchange, body: unknown): Promise<void> {
    const { request, response, client } = exchange;
    const { gate, rateLimit } = this.admission;
    const messages = requestsIn(body);
    for (const id of messages.map(cancelledId)) {
      if (id !== undefined) this.calls.stopIfOnly(callKey(exchange, id));
    }
    const calls = messages.filter(({ id }) => id !== undefined);
    if (new Set(calls.map(({ id }) => id)).size < calls.length) {
      throw invalidRequest('two requests in the batch have the same id');
    }
    if (calls.length === 0) return this.serve(exchange, body, calls);

    gate.enter(client, calls.length);
    // A response that waits behind another on its connection gets no 'close' of its own.
    const closed = new Promise<void>((resolve) => {
      const { socket } = request;
      const finish = (): void => {
        socket.off('close', finish);
        resolve();
      };
      if (socket.destroyed) return resolve();
      response.once('close', finish);
      socket.setMaxListeners(0).once('close', finish);
    });
    void closed.then(() => gate.leave(client, calls.length));
    if (calls.length === 1 && calls[0]?.method === 'initialize') {
      response.setHeader('mcp-session-id', randomUUID());
    } else {
      await rateLimit.charge(client, calls.length);
    }
    await this.serve(exchange, body, calls, closed);
  }

  private async serve(
    exchange: Exchange,
    body: unknown,
    calls: readonly RpcRequest[],
    closed?: Promise<void>,
  ): Promise<void> {
    const { request, response, requestId } = exchange;
    // A long call is silent too. Only a client that has stopped reading its reply is dropped.
    response.on('timeout', () => request.socket.writableLength > 0 && request.socket.destroy());
    let running = 0;
    const mount: McpMount = {
      name: 'http',
      requestId,
      isCongested: () => response.writableNeedDrain,
      track: (id, call) => {
        const forget = this.calls.add(callKey(exchange, id), call);
        running++;
        return () => {
          running--;
          forget();
        };
      },
    };
    spellOutAccept(request);
    if (isModern(body) || isModernRevision(request.headers['mcp-protocol-version'])) {
      const { serveModern } = await import('./modern-exchange.js');
      return serveModern(this.kernel, mount, exchange, body);
    }
    const transport = new StreamableHTTPServerTransport({
      enableJsonResponse: calls.every(({ params }) => progressTokenOf(params) === undefined),
    });
    const server = await connectMcp(this.kernel, transport, mount);
    if (request.socket.destroyed) return;
    // Closing the server cancels its calls. After a normal end there is nothing to release.
    void closed?.then(() => (running > 0 || !response.writableEnded ? server.close() : undefined));
    await transport.handleRequest(request, response, body);
  }
}
