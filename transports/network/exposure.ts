import { KernelError } from '../../core/errors.js';
import type { Kernel } from '../../core/kernel.js';
import { isLoopback } from './origin-guard.js';

/** Refuses to offer a network what is only safe on this machine. */
export function checkExposure({ config, plugins }: Kernel): void {
  const { host, token, allowUnauthenticated, allowedHosts, trustedProxies } = config;
  const isLocal = isLoopback(host);
  // A reverse proxy puts a loopback server on the network just as well.
  const isProxied =
    trustedProxies.length > 0 ||
    allowedHosts.some((name) => !isLoopback(name.replace(/:\d+$/, '')));
  const unsafe = plugins.find(({ loopbackOnly }) => loopbackOnly !== undefined);
  if (unsafe && (!isLocal || isProxied)) {
    const place = isLocal ? 'with allowed hosts or a trusted proxy' : `on ${host}`;
    const message = `Plugin "${unsafe.id}" is for loopback only, so it cannot be served ${place}: ${unsafe.loopbackOnly}`;
    throw new KernelError('INVALID_CONFIG', message, {
      hint: `Serve on 127.0.0.1 alone, or leave out --plugin ${unsafe.id}.`,
    });
  }
  if (!isLocal && token === undefined && !allowUnauthenticated) {
    throw new KernelError('INVALID_CONFIG', `Anyone who can reach ${host} could call every tool.`, {
      hint: 'Set EVERNODE_MCP_TOKEN, or pass --allow-unauthenticated if something else guards it.',
    });
  }
}
