import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Kernel } from '../../core/kernel.js';
import type { McpMount } from '../mcp/answer.js';
import { modernServer } from '../mcp/modern-server.js';

export interface Lane {
  receive(message: object): void;
  close(): Promise<void>;
}

/** Serves revision 2026-07-28 on a pipe that it shares with the earlier revisions. */
export function openModernLane(
  kernel: Kernel,
  mount: McpMount,
  write: (message: object) => void,
): Lane {
  const transport: Transport = {
    start: async () => undefined,
    send: async (message) => write(message),
    close: async () => transport.onclose?.(),
  };
  const served = serveStdio(() => modernServer(kernel, mount), { legacy: 'reject', transport });
  return {
    receive: (message) => transport.onmessage?.(message as JSONRPCMessage),
    close: () => served.close(),
  };
}
