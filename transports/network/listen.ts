import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { KernelError, type ToolError } from '../../core/errors.js';
import type { Kernel } from '../../core/kernel.js';
import { checkExposure } from './exposure.js';
import { urlHost } from './origin-guard.js';
import { Router } from './router.js';

// Longer than the 60 s for which proxies keep an idle connection, so that they close it first.
const KEEP_ALIVE_MS = 65_000;
// Room to tell connections over the limit why they are refused. Past it they are dropped.
const SPARE_CONNECTIONS = 256;

export interface Listener {
  url: string;
  close(): Promise<void>;
}

function cannotListen(error: unknown, host: string, port: number): ToolError {
  const { code } = error as NodeJS.ErrnoException;
  const isTaken = code === 'EADDRINUSE';
  const reason = isTaken ? 'the port is in use' : code;
  return new KernelError('CANNOT_LISTEN', `Cannot listen on ${host} port ${port}: ${reason}.`, {
    hint: isTaken ? 'Pass another --port; 0 picks a free one.' : 'Check --host and --port.',
  });
}

/** Serves /mcp, /ws, /healthz and /metrics. */
export async function listen(kernel: Kernel): Promise<Listener> {
  checkExposure(kernel);
  const { host, port, limits, oauthIssuer } = kernel.config;
  const oauth =
    oauthIssuer === undefined
      ? undefined
      : new (await import('../oauth/resource-server.js')).ResourceServer(kernel, oauthIssuer);
  const router = new Router(kernel, oauth);
  await kernel.redis?.connect();

  const server = createServer({
    keepAliveTimeout: KEEP_ALIVE_MS,
    headersTimeout: limits.heartbeatMs,
    requestTimeout: 2 * limits.heartbeatMs,
    connectionsCheckingInterval: Math.min(limits.heartbeatMs, 5000),
    keepAlive: true,
    keepAliveInitialDelay: limits.heartbeatMs,
  });
  server.maxConnections = limits.maxConnections + SPARE_CONNECTIONS;
  server.timeout = 2 * limits.heartbeatMs;
  server.on('request', (request, response) => void router.handleRequest(request, response));
  server.on('upgrade', (request, socket, head) => void router.handleUpgrade(request, socket, head));
  await once(server.listen(port, host.replace(/^\[|\]$/g, '')), 'listening').catch((error) => {
    throw cannotListen(error, host, port);
  });

  return {
    url: `http://${urlHost(host)}:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close();
      await router.drain();
      server.closeAllConnections();
    },
  };
}
