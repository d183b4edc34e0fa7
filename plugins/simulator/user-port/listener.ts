// A user port on loopback: TLS, WebSocket, and hpcore's patience with those who break the protocol.
import { randomBytes } from 'node:crypto';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';
import { isLocal, listenOnLoopback } from './loopback.js';
import { MAX_MESSAGE_BYTES, Session, type Port } from './session.js';

const HANDSHAKE_MS = 5000;
const MAX_VIOLATIONS = 5;
const BAN_MS = 600_000;
const TLS_RECORD = 0x16;

export interface ListenerOptions {
  port: Port;
  certificate: { key: string; cert: string };
  onLeave(session: Session): void;
  warn(text: string): void;
}

export class Listener {
  private isUp = true;
  private violations: number[] = [];
  private bannedUntil = 0;
  private readonly sockets = new Set<net.Socket>();
  private readonly server = net.createServer((socket) => this.accept(socket));
  private readonly secure: https.Server;
  /** A browser refuses a self-signed certificate, so the same port also speaks plain ws://. */
  private readonly plain = http.createServer();

  constructor(private readonly options: ListenerOptions) {
    this.secure = https.createServer(options.certificate);
    const upgrader = new WebSocketServer({
      noServer: true,
      maxPayload: MAX_MESSAGE_BYTES,
      // Any site that the developer visits could otherwise send inputs.
      verifyClient: ({ origin }: { origin?: string }) => origin === undefined || isLocal(origin),
    });
    for (const server of [this.secure, this.plain] as http.Server[]) {
      server.on('upgrade', (request, socket, head) =>
        upgrader.handleUpgrade(request, socket, head, (client) => this.serve(client)),
      );
      server.on('request', (_, response) =>
        response.writeHead(426, { connection: 'close' }).end('This is a HotPocket user port.\n'),
      );
    }
  }

  listen(port: number, role: string): Promise<number> {
    return listenOnLoopback(this.server, port, role);
  }

  /** A node that is down keeps its port, so that nothing else takes it. It starts with no bans. */
  setUp(isUp: boolean): void {
    this.isUp = isUp;
    this.violations = [];
    this.bannedUntil = 0;
    if (!isUp) for (const socket of this.sockets) socket.destroy();
  }

  close(): Promise<void> {
    this.setUp(false);
    return new Promise((closed) => this.server.close(() => closed()));
  }

  private accept(socket: net.Socket): void {
    socket.on('error', () => undefined);
    if (!this.isUp || Date.now() < this.bannedUntil) return void socket.destroy();
    this.sockets.add(socket);
    socket.once('close', () => this.sockets.delete(socket));
    socket.once('data', (first: Buffer) => {
      socket.pause().unshift(first);
      if (first[0] === TLS_RECORD) return void this.secure.emit('connection', socket);
      this.plain.emit('connection', socket);
      socket.resume();
    });
  }

  private serve(client: WebSocket): void {
    let breach = 'it hung up before its handshake was done';
    const drop = (why: string): void => {
      breach = why;
      client.terminate();
    };
    const link = { send: (bytes: Buffer) => client.send(bytes, { binary: true }), drop };
    const session = new Session(this.options.port, link, randomBytes(16).toString('hex'));
    const timer = setTimeout(
      () => session.key ?? drop(`it was not taken in within ${HANDSHAKE_MS / 1000} s`),
      HANDSHAKE_MS,
    );
    client.on('error', () => undefined);
    client.on('message', (bytes: Buffer) => session.receive(bytes));
    client.on('close', () => {
      clearTimeout(timer);
      if (session.key !== undefined) this.options.onLeave(session);
      else if (this.isUp) this.countViolation(breach);
    });
  }

  /** Every client comes from loopback, so there is one address to ban. */
  private countViolation(breach: string): void {
    const now = Date.now();
    this.violations = [...this.violations.filter((time) => time > now - BAN_MS), now];
    this.options.warn(`dropped a client, since ${breach}.`);
    if (this.violations.length <= MAX_VIOLATIONS) return;
    this.bannedUntil = now + BAN_MS;
    this.violations = [];
    this.options.warn(
      `bans this machine for ${BAN_MS / 1000} s, as hpcore does after ${MAX_VIOLATIONS + 1} such drops. Bring the node "up" to lift that.`,
    );
  }
}
