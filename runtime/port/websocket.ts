// As much of a WebSocket client as HotPocket's user port needs, so that no package is.
import { randomBytes } from 'node:crypto';
import type { Duplex } from 'node:stream';

const BINARY = 2;
const CLOSE = 8;
const FINAL = 0x80;
const MAX_BUFFERED_BYTES = 16 * 1024 * 1024;

export function upgradeRequest(host: string): string {
  const key = randomBytes(16).toString('base64');
  return (
    `GET / HTTP/1.1\r\nHost: ${host}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n` +
    `Sec-WebSocket-Key: ${key}\r\nSec-WebSocket-Version: 13\r\n\r\n`
  );
}

export function frameOf(text: string): Buffer {
  const payload = Buffer.from(text);
  const { length } = payload;
  const head = Buffer.alloc(length < 126 ? 2 : length < 65536 ? 4 : 10);
  head[0] = FINAL | BINARY;
  head[1] = 0x80 | (head.length === 2 ? length : head.length === 4 ? 126 : 127);
  if (head.length === 4) head.writeUInt16BE(length, 2);
  if (head.length === 10) head.writeUInt32BE(length, 6);
  // A mask guards proxies from a web page's bytes. Neither is here, so it is zero.
  return Buffer.concat([head, Buffer.alloc(4), payload]);
}

/** Where the payload of the first frame lies, once all of it has come. */
function spanOf(bytes: Buffer): [start: number, end: number] | undefined {
  const short = (bytes[1] ?? 0) & 0x7f;
  const start = short < 126 ? 2 : short === 126 ? 4 : 10;
  if (bytes.length < start) return undefined;
  const length = start === 2 ? short : start === 4 ? bytes.readUInt16BE(2) : bytes.readUInt32BE(6);
  return bytes.length < start + length ? undefined : [start, start + length];
}

/** Reads the answer to `upgradeRequest`, then gives each message to `hear`. */
export function readMessages(socket: Duplex, hear: (text: string) => void): void {
  let bytes = Buffer.alloc(0);
  let isOpen = false;
  let parts: Buffer[] = [];
  socket.on('data', (chunk: Buffer) => {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length > MAX_BUFFERED_BYTES) return socket.destroy(new Error('it sent too much'));
    if (!isOpen) {
      const end = bytes.indexOf('\r\n\r\n');
      if (end < 0) return undefined;
      isOpen = /^HTTP\/1\.1 101/.test(bytes.toString('latin1', 0, end));
      if (!isOpen) return socket.destroy(new Error('it is no WebSocket'));
      bytes = bytes.subarray(end + 4);
    }
    for (let span = spanOf(bytes); span; span = spanOf(bytes)) {
      const [first = 0] = bytes;
      const opcode = first & 0x0f;
      if (opcode === CLOSE) return socket.destroy(new Error('it closed the connection'));
      if (opcode <= BINARY) parts.push(bytes.subarray(span[0], span[1]));
      if (opcode <= BINARY && first & FINAL) {
        hear(Buffer.concat(parts).toString());
        parts = [];
      }
      bytes = bytes.subarray(span[1]);
    }
    return undefined;
  });
}
