// The far end of a socket that a contract opened: HTTP/1.1, and WebSocket after an upgrade.
import { createHash } from 'node:crypto';
import type { Writable } from 'node:stream';
import { MAX_MESSAGE_BYTES, type Link } from '../user-port/session.js';
import { loadNow } from '../user-port/wire.js';

const WEBSOCKET_GUID = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';
const OPCODES = { binary: 2, close: 8, pong: 10 };
const BLANK_LINE = '\r\n\r\n';

/** The parts of `ws` that work without a socket. Its types leave them out. */
interface Framing {
  Receiver: new (options: object) => Writable;
  Sender: { frame(data: Buffer, options: object): Buffer[] };
}
let framing: Framing | undefined;

export interface Reply {
  status: number;
  contentType: string;
  body: string;
  delayMs: number;
  fault?: 'down' | 'hang';
}

/** What the contract's end is to do after a write. `data` is in base64. */
export interface Delivery extends Partial<Pick<Reply, 'delayMs' | 'fault'>> {
  data: string;
  isClosed: boolean;
}

export interface Server {
  request(method: string, path: string, body: string): Reply;
  /** Gives the taker of the messages, or nothing if no WebSocket is served here. */
  upgrade(link: Link): ((message: Buffer) => void) | undefined;
}

/** The body, once all of it has come. */
function bodyIn(rest: Buffer, headers: Map<string, string>): Buffer | undefined {
  if (!headers.has('transfer-encoding')) {
    const length = Number(headers.get('content-length') ?? 0);
    return rest.length < length ? undefined : rest.subarray(0, length);
  }
  const chunks: Buffer[] = [];
  for (let at = 0, end; (end = rest.indexOf('\r\n', at)) >= 0;) {
    const size = Number.parseInt(rest.toString('latin1', at, end), 16);
    if (!(size > 0)) return Buffer.concat(chunks);
    chunks.push(rest.subarray(end + 2, end + 2 + size));
    at = end + size + 4;
  }
  return undefined;
}

export class ServedSocket {
  private received = Buffer.of();
  private unsent: Buffer[] = [];
  private isClosed = false;
  private frames?: Writable;

  constructor(private readonly server: Server) {}

  get isOpen(): boolean {
    return !this.isClosed;
  }

  take(bytes: Buffer): Delivery {
    let reply: Reply | undefined;
    if (this.frames) this.frames.write(bytes);
    else reply = this.takeHttp(bytes);
    const data = Buffer.concat(this.unsent.splice(0)).toString('base64');
    return { data, isClosed: this.isClosed, delayMs: reply?.delayMs, fault: reply?.fault };
  }

  private takeHttp(bytes: Buffer): Reply | undefined {
    this.received = Buffer.concat([this.received, bytes]);
    const end = this.received.indexOf(BLANK_LINE);
    if (end < 0 || this.isClosed) return undefined;
    const [start = '', ...lines] = this.received.toString('latin1', 0, end).split('\r\n');
    const headers = new Map(
      lines.map((line) => {
        const [name = '', ...value] = line.split(':');
        return [name.toLowerCase(), value.join(':').trim()];
      }),
    );
    const key = headers.get('sec-websocket-key');
    if (key !== undefined) return void this.upgrade(key);
    const body = bodyIn(this.received.subarray(end + BLANK_LINE.length), headers);
    if (!body) return undefined;
    const [method = '', path = '/'] = start.split(' ');
    const reply = this.server.request(method, path, body.toString());
    this.respond(reply);
    return reply;
  }

  private respond({ status, contentType, body }: Omit<Reply, 'delayMs'>): void {
    const headers = `Content-Type: ${contentType}\r\nContent-Length: ${Buffer.byteLength(body)}`;
    const head = `HTTP/1.1 ${status} \r\n${headers}\r\nConnection: close`;
    this.unsent = [Buffer.from(head + BLANK_LINE + body)];
    this.isClosed = true;
  }

  private upgrade(key: string): void {
    const { Receiver, Sender } = (framing ??= loadNow<Framing>('ws'));
    const accept = createHash('sha1').update(key + WEBSOCKET_GUID);
    const head = 'HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade';
    this.unsent.push(
      Buffer.from(`${head}\r\nSec-WebSocket-Accept: ${accept.digest('base64')}${BLANK_LINE}`),
    );
    const send = (opcode: number, data = Buffer.of() as Buffer): void => {
      if (!this.isClosed) this.unsent.push(...Sender.frame(data, { fin: true, opcode }));
    };
    const close = (): void => {
      send(OPCODES.close);
      this.isClosed = true;
    };
    const take = this.server.upgrade({ send: (data) => send(OPCODES.binary, data), drop: close });
    if (!take)
      return this.respond({ status: 426, contentType: 'text/plain', body: 'Only HTTP is served.' });
    this.frames = new Receiver({ isServer: true, maxPayload: MAX_MESSAGE_BYTES })
      .on('message', (message: Buffer) => this.isClosed || take(message))
      .on('ping', (data: Buffer) => send(OPCODES.pong, data))
      .on('conclude', close)
      .on('error', close);
  }
}
