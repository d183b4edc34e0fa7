import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { ServerResult } from '@modelcontextprotocol/sdk/types.js';
import type { Kernel } from '../../core/kernel.js';
import { SERVER_INFO } from '../rpc/server-info.js';
import { answer, serverOptions, type McpMount } from './answer.js';

export type { Transport };

/** Mounts the kernel's registries on one SDK transport, for the revisions with a handshake. */
export async function connectMcp(
  kernel: Kernel,
  transport: Transport,
  mount: McpMount = {},
): Promise<Server> {
  const server = new Server(SERVER_INFO, serverOptions(kernel));
  server.fallbackRequestHandler = (request, { signal, sendNotification: notify }) =>
    answer(kernel, mount, request, { signal, notify }) as Promise<ServerResult>;
  await server.connect(transport);
  return server;
}
