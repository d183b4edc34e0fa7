import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import { KernelError, messageOf } from '../../../core/index.js';

export const LOOPBACK = '127.0.0.1';
const NAMES = ['localhost', LOOPBACK, '[::1]'];

/** Whether a page at this origin is served from this machine. */
export const isLocal = (origin: string): boolean =>
  URL.canParse(origin) && NAMES.includes(new URL(origin).hostname);

/** Gives the port, which for 0 is a free one. `role` says in an error what the port was for. */
export async function listenOnLoopback(
  server: Server,
  port: number,
  role: string,
): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (cause) {
    const isTaken = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const why = isTaken ? 'is in use' : `cannot be opened: ${messageOf(cause)}`;
    throw new KernelError('CANNOT_LISTEN', `Port ${port}, for ${role}, ${why}.`, {
      hint: 'Stop what holds it, or pass another --port. With --port 0, free ones are picked.',
      cause,
    });
  }
}
