import { Server, type Result } from '@modelcontextprotocol/server';
import type { Kernel } from '../../core/kernel.js';
import { SERVER_INFO } from '../rpc/server-info.js';
import { answer, serverOptions, type McpMount } from './answer.js';

/** The same registries, for revision 2026-07-28. Import this on first use: its SDK is slow to load. */
export function modernServer(kernel: Kernel, mount: McpMount): Server {
  const server = new Server(SERVER_INFO, serverOptions(kernel));
  server.fallbackRequestHandler = (request, { mcpReq: { signal, notify } }) =>
    answer(kernel, mount, request, {
      signal,
      notify: ({ method, params }) => notify({ method, params: { ...params } }),
    }) as Promise<Result>;
  return server;
}
