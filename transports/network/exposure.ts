import { isLoopback, isPrivate } from '../../core/config/exposure.js';
import type { Config } from '../../core/config/schema.js';
import { KernelError } from '../../core/errors.js';
import type { Kernel } from '../../core/kernel.js';

function checkOAuth(config: Config): void {
  const { oauthIssuer, oauthResource, oauthAudience, oauthJwksUrl, oauthScopes } = config;
  if (!oauthIssuer && (oauthResource ?? oauthAudience ?? oauthJwksUrl ?? oauthScopes[0])) {
    throw new KernelError('INVALID_CONFIG', 'OAuth is set up in part, with no issuer.', {
      hint: 'Set EVERNODE_MCP_OAUTH_ISSUER. Without it, no access token is checked.',
    });
  }
  if (oauthIssuer && !oauthResource && !isPrivate(config)) {
    throw new KernelError('INVALID_CONFIG', 'OAuth needs the URL at which clients reach /mcp.', {
      hint: 'Set EVERNODE_MCP_OAUTH_RESOURCE, such as https://mcp.example.com/mcp.',
    });
  }
}

/** Refuses to offer a network what is only safe on this machine. */
export function checkExposure({ config, plugins }: Kernel): void {
  const { host, token, allowUnauthenticated } = config;
  const isLocal = isLoopback(host);
  const unsafe = plugins.find(({ loopbackOnly }) => loopbackOnly !== undefined);
  if (unsafe && !isPrivate(config)) {
    const place = isLocal ? 'with allowed hosts or a trusted proxy' : `on ${host}`;
    const message = `Plugin "${unsafe.id}" is for loopback only, so it cannot be served ${place}: ${unsafe.loopbackOnly}`;
    throw new KernelError('INVALID_CONFIG', message, {
      hint: `Serve on 127.0.0.1 alone, or leave out --plugin ${unsafe.id}.`,
    });
  }
  checkOAuth(config);
  if (!isLocal && token === undefined && !config.oauthIssuer && !allowUnauthenticated) {
    throw new KernelError('INVALID_CONFIG', `Anyone who can reach ${host} could call every tool.`, {
      hint: 'Set EVERNODE_MCP_TOKEN or EVERNODE_MCP_OAUTH_ISSUER, or pass --allow-unauthenticated if something else guards it.',
    });
  }
}
