import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { decodeText, isToolError, messageOf } from '../../core/index.js';
import { ChatError } from '../errors.js';
import type { Kernel } from '../../core/kernel.js';
import { readBody } from '../../transports/http/read-body.js';
import {
  Admission,
  OriginGuard,
  Refusal,
  refuseRequest,
  refuseUpgrade,
  WebSocketEndpoint,
} from '../../transports/index.js';
import type { ChatCode } from '../errors.js';
import type { Services } from '../conversation/conversation.js';
import { isOpenToGuests, signInRequired } from '../conversation/guests.js';
import { SECURITY_HEADERS, servePage } from './page.js';
import { ROUTES, type Access, type Exchange, type Route } from './routes.js';
import { Sessions, type Session } from './session.js';

const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip'];

/** The same kernel, but its registry refuses the tools that need a sign-in. */
function forGuests(kernel: Kernel, { client }: Services): Kernel {
  const call: Kernel['registry']['call'] = (name, ...rest) => {
    const tool = client.find(name);
    if (!tool || isOpenToGuests(tool)) return kernel.registry.call(name, ...rest);
    const { message, hint } = signInRequired(name);
    throw new ChatError('SIGN_IN_REQUIRED', message, { hint });
  };
  return Object.create(kernel, {
    registry: { value: { list: () => kernel.registry.list(), call } },
  }) as Kernel;
}

function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(decodeText(bytes, 'The body'));
  } catch {
    throw new Refusal(400, 'PARSE_ERROR', 'The body is not valid JSON in UTF-8.');
  }
}

async function streamTurn(route: Route, body: unknown, exchange: Exchange): Promise<void> {
  const { session, response } = exchange;
  if (session.isBusy) throw new Refusal(409, 'BUSY', 'The last message is still being answered.');
  session.isBusy = true;
  response.setHeader('content-type', 'application/x-ndjson');
  const stopListening = session.conversation.transcript.listen((event) =>
    response.write(`${JSON.stringify(event)}\n`),
  );
  try {
    await route.handle(body, exchange);
    response.end();
  } finally {
    stopListening();
    session.isBusy = false;
  }
}

/** Checks who is asking, on every request, and passes it on. */
export class ChatRouter {
  private readonly guard: OriginGuard;
  private readonly admission: Admission;
  private readonly sessions: Sessions;
  private readonly memberSockets: WebSocketEndpoint;
  private readonly guestSockets: WebSocketEndpoint;

  constructor(
    private readonly kernel: Kernel,
    private readonly services: Services,
    private readonly access: Access,
  ) {
    // The origins that `serve` lets in are other sites, which must not spend the model key.
    this.guard = new OriginGuard({ ...kernel.config, allowedOrigins: [] });
    this.sessions = new Sessions(services);
    this.admission = new Admission(kernel);
    this.memberSockets = new WebSocketEndpoint(kernel, this.admission);
    this.guestSockets = new WebSocketEndpoint(forGuests(kernel, services), this.admission);
  }

  async handleRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    for (const [name, value] of SECURITY_HEADERS) response.setHeader(name, value);
    try {
      this.guard.check(request);
      const [path = ''] = (request.url ?? '').split('?');
      if (request.method === 'GET' && (await servePage(path, response))) return;
      const route = request.method === 'POST' ? ROUTES.get(path) : undefined;
      if (!route) throw new Refusal(404, 'NOT_FOUND', 'There is nothing here.');
      this.requireOwnPage(request);
      const { admission } = this;
      await admission.rateLimit.charge(admission.clientOf(request));
      const known = this.sessions.find(request);
      const session = this.admit(
        known ?? (route.isPublic ? this.sessions.start(request, response) : undefined),
        route.isPublic,
      );
      await this.answer(route, session, request, response);
    } catch (error) {
      if (!isToolError(error))
        this.kernel.logger.error('chat request failed', { cause: messageOf(error) });
      const isConflict = isToolError(error) && !(error instanceof Refusal);
      refuseRequest(
        response,
        isConflict ? new Refusal<string>(409, error.code, error.message, error.hint) : error,
      );
    }
  }

  handleUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    try {
      this.guard.check(request);
      this.requireOwnPage(request);
      if (request.url !== '/ws') throw new Refusal(404, 'NOT_FOUND', 'The WebSocket is at /ws.');
      const session = this.admit(this.sessions.find(request));
      session.sockets.add(socket.once('close', () => session.sockets.delete(socket)));
      (session.wallet ? this.memberSockets : this.guestSockets).accept(request, socket, head);
    } catch (error) {
      refuseUpgrade(socket, error);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.memberSockets.close(), this.guestSockets.close()]);
  }

  private requireOwnPage({ headers }: IncomingMessage): void {
    if (headers.origin === undefined)
      throw new Refusal(403, 'FORBIDDEN', 'Only the chat page may call this.');
    // A tunnel or a proxy brings strangers to loopback, and may rewrite Host and Origin for them.
    if (this.access.allowsGuests && PROXY_HEADERS.some((name) => name in headers)) {
      const hint = 'To serve the chat through a proxy, name who may use it with --allow-account.';
      throw new Refusal(403, 'FORBIDDEN', 'This request came through a proxy.', hint);
    }
  }

  private admit(session: Session | undefined, isPublic = false): Session {
    if (!session)
      throw new Refusal<ChatCode>(
        401,
        'NO_SESSION',
        'The session has ended.',
        'Sign in again to go on. What your wallet has sent is listed under Transactions.',
      );
    if (isPublic || session.wallet || this.access.allowsGuests) return session;
    const { message, hint } = signInRequired('This server');
    throw new Refusal<ChatCode>(401, 'SIGN_IN_REQUIRED', message, hint);
  }

  private async answer(
    route: Route,
    session: Session,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const body = parseJson(await readBody(request, this.kernel.config.limits));
    const leaving = new AbortController();
    response.once('close', () => leaving.abort());
    const { sessions, services, access } = this;
    const exchange = {
      request,
      response,
      session,
      sessions,
      services,
      access,
      signal: leaving.signal,
    };
    if (route.isTurn) return streamTurn(route, body, exchange);
    const reply = JSON.stringify(await route.handle(body, exchange));
    response.writeHead(200, { 'content-type': 'application/json' }).end(reply);
  }
}
