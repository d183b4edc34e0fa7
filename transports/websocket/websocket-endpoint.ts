import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { WebSocketServer, type WebSocket } from 'ws';
import type { Kernel } from '../../core/kernel.js';
import { Admission } from '../network/admission.js';
import { TOKEN_PROTOCOL } from '../network/token-guard.js';
import { Refusal } from '../rpc/errors.js';
import { shuttingDown } from '../rpc/gate.js';
import { RpcConnection } from './rpc-connection.js';

const GOING_AWAY = 1001;
const POLICY_VIOLATION = 1008;
// ws can only refuse a message by closing (1009). Up to this many times the limit it lets one
// through, to be answered with an error on a connection that stays open.
const OVERSIZE_ALLOWANCE = 4;
const CLOSE_GRACE_MS = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

function chooseProtocol(offered: Set<string>): string {
  const names = [...offered];
  // A browser drops the connection unless one of those it offered is chosen.
  return names.find((name) => !name.startsWith(TOKEN_PROTOCOL)) ?? names[0] ?? '';
}

/** A token is shown once, at the upgrade, and must not be good for longer on that account. */
function closeAtExpiry(socket: WebSocket, expiresAtMs: number): void {
  const expire = (): void => {
    socket.close(POLICY_VIOLATION, 'UNAUTHORIZED: The token has expired.');
    setTimeout(() => socket.terminate(), CLOSE_GRACE_MS).unref();
  };
  const timer = setTimeout(expire, Math.min(expiresAtMs - Date.now(), LONGEST_TIMER_MS)).unref();
  socket.once('close', () => clearTimeout(timer));
}

/** The sockets of /ws. Whoever calls `accept` has already checked the origin and the caller. */
export class WebSocketEndpoint {
  private readonly server: WebSocketServer;
  private readonly connections = new Map<WebSocket, RpcConnection>();

  constructor(
    private readonly kernel: Kernel,
    private readonly admission = new Admission(kernel),
  ) {
    this.server = new WebSocketServer({
      noServer: true,
      clientTracking: false,
      maxPayload: Math.min(OVERSIZE_ALLOWANCE * kernel.config.limits.maxMessageBytes, 2 ** 31 - 1),
      handleProtocols: chooseProtocol,
    });
  }

  accept(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    const client = this.admission.clientOf(request);
    this.server.handleUpgrade(request, stream, head, (socket) => {
      const send = this.sender(socket, stream, client);
      const connection = new RpcConnection(this.kernel, this.admission, client, send);
      this.connections.set(socket, connection);
      this.reapWhenSilent(socket, stream);
      const caller = this.admission.callers.get(request);
      if (caller) closeAtExpiry(socket, caller.expiresAtMs);
      socket.on('message', (data) => {
        if (socket.readyState === socket.OPEN) void connection.receive(data as Buffer);
      });
      // ws closes the socket after a protocol error, with the code that names it.
      socket.on('error', () => connection.stopAll());
      socket.on('close', () => {
        this.connections.delete(socket);
        connection.stopAll();
      });
    });
  }

  /** Cancels what still runs, and closes every socket. */
  async close(): Promise<void> {
    for (const connection of this.connections.values()) connection.stopAll(shuttingDown());
    await nextTurn();
    const sockets = [...this.connections.keys()];
    const signal = AbortSignal.timeout(CLOSE_GRACE_MS);
    const closed = sockets.map((socket) => once(socket, 'close', { signal }));
    for (const socket of sockets) socket.close(GOING_AWAY, 'The server is shutting down.');
    await Promise.allSettled(closed);
    for (const socket of sockets) socket.terminate();
  }

  private sender(socket: WebSocket, stream: Duplex, client: string): (message: object) => void {
    const { maxBufferedBytes } = this.kernel.config.limits;
    return (message) => {
      if (socket.readyState !== socket.OPEN) return;
      if (socket.bufferedAmount > maxBufferedBytes) return this.dropSlowReader(socket, client);
      // Replies that are ready together share one write.
      if (!stream.writableCorked) {
        stream.cork();
        process.nextTick(() => stream.uncork());
      }
      socket.send(JSON.stringify(message));
    };
  }

  private dropSlowReader(socket: WebSocket, client: string): void {
    const message = `More than ${this.kernel.config.limits.maxBufferedBytes} bytes were left unread.`;
    this.admission.noteRefusal(new Refusal(429, 'SLOW_READER', message), {
      transport: 'ws',
      client,
    });
    this.connections.get(socket)?.stopAll();
    socket.close(POLICY_VIOLATION, `SLOW_READER: ${message}`);
    setTimeout(() => socket.terminate(), CLOSE_GRACE_MS).unref();
  }

  private reapWhenSilent(socket: WebSocket, stream: Duplex): void {
    let wasHeard = true;
    stream.on('data', () => (wasHeard = true));
    const heartbeat = setInterval(() => {
      if (!wasHeard) return socket.terminate();
      wasHeard = false;
      socket.ping();
    }, this.kernel.config.limits.heartbeatMs).unref();
    socket.once('close', () => clearInterval(heartbeat));
  }
}
