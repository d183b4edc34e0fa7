import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import type { Kernel } from '../../core/kernel.js';
import type { McpMount } from '../mcp/answer.js';
import { modernServer } from '../mcp/modern-server.js';

/** Answers one request of revision 2026-07-28. Closing the response cancels its call. */
export function serveModern(
  kernel: Kernel,
  mount: McpMount,
  { request, response }: { request: IncomingMessage; response: ServerResponse },
  body: unknown,
): Promise<void> {
  const handler = createMcpHandler(() => modernServer(kernel, mount), { legacy: 'reject' });
  return toNodeHandler(handler)(request, response, body);
}
