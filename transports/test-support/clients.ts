import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { WebSocketClientTransport } from '@modelcontextprotocol/sdk/client/websocket.js';
import { WebSocket } from 'ws';
import { BIN } from '../../test/cli.js';
import { startServe } from '../../test/serve.js';

// Node 20 has no WebSocket of its own.
globalThis.WebSocket ??= WebSocket;

export async function clientOn(transport) {
  const client = new Client({ name: 'test', version: '0' });
  await client.connect(transport);
  return client;
}

export const httpClient = (url, headers) =>
  clientOn(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit: { headers } }));

/** The SDK's own client on the built server, over each transport. */
export const CLIENTS = {
  stdio: (args) =>
    clientOn(
      new StdioClientTransport({
        command: process.execPath,
        args: [BIN, ...args],
        stderr: 'ignore',
      }),
    ),
  http: async (args) => httpClient((await startServe(args)).url),
  async ws(args) {
    const { url } = await startServe(args);
    return clientOn(new WebSocketClientTransport(new URL('/ws', url.replace('http', 'ws'))));
  },
};
