import { once } from 'node:events';
import type { ConfigInput } from '../../core/config/schema.js';
import { collect, type AddCommand } from '../runtime.js';

const HELP = `
Routes:
  /mcp      MCP over Streamable HTTP, stateless
  /ws       JSON-RPC 2.0 over WebSocket
  /healthz  200 while the server takes calls
  /metrics  Prometheus metrics

Set EVERNODE_MCP_TOKEN to require a bearer token, or EVERNODE_MCP_OAUTH_ISSUER to take
OAuth access tokens. Any host beyond loopback needs one of them.
SIGTERM lets the calls in flight finish, then exits with 0.`;

type Flags = Pick<ConfigInput, 'host' | 'port' | 'allowUnauthenticated'> & {
  allowOrigin?: string[];
  allowHost?: string[];
  trustProxy?: string[];
};

export const addServe: AddCommand = (program, runtime) => {
  program
    .command('serve')
    .description('serve MCP over HTTP, and JSON-RPC over WebSocket')
    .option('--host <address>', 'the address to bind (default: 127.0.0.1)')
    .option('--port <number>', 'the port; 0 picks a free one (default: 8787)')
    .option('--allow-origin <origin>', 'let the pages of this origin call the server', collect)
    .option('--allow-host <name>', 'accept this name in the Host header', collect)
    .option('--trust-proxy <address>', "believe this proxy's X-Forwarded-For", collect)
    .option('--allow-unauthenticated', 'bind beyond loopback with no token')
    .addHelpText('after', HELP)
    .action(async ({ allowOrigin, allowHost, trustProxy, ...flags }: Flags) => {
      const lists = {
        allowedOrigins: allowOrigin,
        allowedHosts: allowHost,
        trustedProxies: trustProxy,
      };
      const kernel = await runtime.boot({
        defaults: { logLevel: 'info' },
        overrides: { ...flags, ...lists },
      });
      const { listen } = await import('../../transports/network/listen.js');
      const listener = await listen(kernel);
      const interrupted = once(runtime.interruption(), 'abort');
      runtime.surviveStrayErrors(kernel);
      runtime.tell(`listening on ${listener.url}`);
      await interrupted;
      kernel.logger.info('draining');
      await listener.close();
    });
};
