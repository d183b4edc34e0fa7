import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import type { Registry } from 'prom-client';
import type { Kernel } from '../../core/kernel.js';
import { VERSION } from '../../core/package.js';
import { McpEndpoint } from '../http/mcp-endpoint.js';
import type { ResourceServer } from '../oauth/resource-server.js';
import { Refusal } from '../rpc/errors.js';
import { shuttingDown } from '../rpc/gate.js';
import { nextRequestId } from '../rpc/request-id.js';
import { WebSocketEndpoint } from '../websocket/websocket-endpoint.js';
import { Admission } from './admission.js';
import { createMetrics } from './metrics.js';
import { OriginGuard } from './origin-guard.js';
import { refuseRequest, refuseUpgrade } from './respond.js';
import { tokenGuard, type TokenGuard } from './token-guard.js';

const PREFLIGHT = {
  'access-control-allow-methods': 'GET, POST, DELETE',
  'access-control-allow-headers':
    'authorization, content-type, last-event-id, mcp-method, mcp-name, ' +
    'mcp-protocol-version, mcp-session-id, x-request-id',
  'access-control-max-age': '600',
};

const pathOf = ({ url = '' }: IncomingMessage): string => url.replace(/\/?(\?.*)?$/s, '');

const notFound = (): Refusal =>
  new Refusal(404, 'NOT_FOUND', 'Nothing is served at this path.', 'Use /mcp, /ws or /healthz.');

/** The caller's own id goes into the log as it is, so it must be no secret. */
function requestIdOf({ headers }: IncomingMessage, { redactor }: Kernel): string {
  const given = headers['x-request-id'];
  const isPlain = typeof given === 'string' && /^[\w.-]{1,64}$/.test(given);
  return isPlain && redactor.message(given) === given ? given : nextRequestId();
}

function allowOrigin({ headers }: IncomingMessage, response: ServerResponse): void {
  if (headers.origin === undefined) return;
  response
    .setHeader('access-control-allow-origin', headers.origin)
    .setHeader(
      'access-control-expose-headers',
      'mcp-session-id, retry-after, www-authenticate, x-request-id',
    )
    .setHeader('vary', 'origin');
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** Every request and upgrade passes the same guards here, and then goes to its endpoint. */
export class Router {
  private readonly admission: Admission;
  private readonly origins: OriginGuard;
  private readonly tokens: TokenGuard;
  private readonly mcp: McpEndpoint;
  private readonly webSocket: WebSocketEndpoint;
  private readonly metrics: Registry;
  private readonly admitted = new Set<Duplex>();

  constructor(
    private readonly kernel: Kernel,
    private readonly oauth?: ResourceServer,
  ) {
    this.admission = new Admission(kernel);
    this.origins = new OriginGuard(kernel.config);
    this.tokens = tokenGuard(kernel.config.token, oauth);
    this.mcp = new McpEndpoint(kernel, this.admission);
    this.webSocket = new WebSocketEndpoint(kernel, this.admission);
    this.metrics = createMetrics(kernel, this.admission, () => this.admitted.size);
  }

  async handleRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const requestId = requestIdOf(request, this.kernel);
    response.setHeader('x-request-id', requestId);
    if (this.admission.gate.isDraining) response.setHeader('connection', 'close');
    try {
      this.origins.check(request);
      allowOrigin(request, response);
      const path = pathOf(request);
      // A browser sends no token with a preflight, and neither does a load balancer's probe.
      if (request.method === 'OPTIONS') return void response.writeHead(204, PREFLIGHT).end();
      if (path === '/healthz') return this.reportHealth(response);
      const metadata = this.oauth?.metadataAt(path, request);
      if (metadata) return sendJson(response, 200, metadata);
      await this.authenticate(request);
      if (request.socket.destroyed) return;
      this.admit(request.socket);
      if (path === '/mcp') return await this.mcp.handle(request, response, requestId);
      if (path === '/ws') throw new Refusal(426, 'INVALID_REQUEST', '/ws takes a WebSocket.');
      if (path !== '/metrics') throw notFound();
      const text = await this.metrics.metrics();
      response.writeHead(200, { 'content-type': this.metrics.contentType }).end(text);
    } catch (error) {
      const client = this.admission.clientOf(request);
      this.admission.noteRefusal(error, { transport: 'http', client, requestId });
      // A connection that was never let in must not stay open and hold a place.
      if (!this.admitted.has(request.socket)) response.shouldKeepAlive = false;
      refuseRequest(response, error);
    }
  }

  async handleUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    // Node has let go of the socket, and the client may leave while its token is checked.
    socket.on('error', () => socket.destroy());
    try {
      this.origins.check(request);
      await this.authenticate(request);
      if (socket.destroyed) return;
      if (pathOf(request) !== '/ws') throw notFound();
      if (this.admission.gate.isDraining) throw shuttingDown();
      this.admit(request.socket);
      this.webSocket.accept(request, socket, head);
    } catch (error) {
      const client = this.admission.clientOf(request);
      this.admission.noteRefusal(error, { transport: 'ws', client });
      refuseUpgrade(socket, error);
    }
  }

  /** Lets the calls in flight finish, cancels those that outlast `drainMs`, and closes the sockets. */
  async drain(): Promise<void> {
    await this.admission.gate.drain(this.kernel.config.limits.drainMs);
    this.mcp.stopAll(shuttingDown());
    await Promise.all([this.webSocket.close(), this.admission.gate.drain(1000)]);
  }

  private async authenticate(request: IncomingMessage): Promise<void> {
    const caller = await this.tokens(request);
    if (caller) this.admission.callers.set(request, caller);
  }

  private admit(socket: Socket): void {
    if (this.admitted.has(socket)) return;
    const { maxConnections } = this.kernel.config.limits;
    if (this.admitted.size >= maxConnections) {
      const message = `The server is at its limit of ${maxConnections} connections.`;
      throw new Refusal(503, 'TOO_MANY_CONNECTIONS', message, 'Try again shortly.', 1);
    }
    this.admitted.add(socket.once('close', () => this.admitted.delete(socket)));
  }

  private reportHealth(response: ServerResponse): void {
    const { isDraining } = this.admission.gate;
    const status = isDraining ? 'draining' : 'ok';
    sendJson(response, isDraining ? 503 : 200, { status, version: VERSION });
  }
}
