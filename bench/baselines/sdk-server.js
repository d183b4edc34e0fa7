// The yardstick: a minimal, unbundled server on the same SDK, written the way its README shows.
// Usage: node sdk-server.js stdio|http|ws <number of tools>
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';

const [transportName, toolCount] = process.argv.slice(2);

function makeServer() {
  const server = new McpServer({ name: 'baseline', version: '0' });
  for (let index = 0; index < Number(toolCount); index++) {
    server.registerTool(
      index === 0 ? 'double' : `double_${index}`,
      {
        description: 'Double a number.',
        inputSchema: { n: z.number() },
        outputSchema: { n: z.number() },
      },
      ({ n }) => {
        const structuredContent = { n: n * 2 };
        const text = JSON.stringify(structuredContent, null, 2);
        return { structuredContent, content: [{ type: 'text', text }] };
      },
    );
  }
  return server;
}

function announce(server) {
  console.error(`listening on http://127.0.0.1:${server.address().port}`);
}

const TRANSPORTS = {
  async stdio() {
    const { StdioServerTransport } = await import('@modelcontextprotocol/sdk/server/stdio.js');
    await makeServer().connect(new StdioServerTransport());
  },

  async http() {
    const { createServer } = await import('node:http');
    const { json } = await import('node:stream/consumers');
    const { StreamableHTTPServerTransport } =
      await import('@modelcontextprotocol/sdk/server/streamableHttp.js');
    const listener = createServer(async (request, response) => {
      const server = makeServer();
      const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
      response.on('close', () => server.close());
      await server.connect(transport);
      await transport.handleRequest(request, response, await json(request));
    }).listen(0, '127.0.0.1', () => announce(listener));
  },

  async ws() {
    const { WebSocketServer } = await import('ws');
    const listener = new WebSocketServer({ host: '127.0.0.1', port: 0 }, () => announce(listener));
    listener.on('connection', (socket) => {
      const transport = {
        start: async () => socket.on('message', (data) => transport.onmessage(JSON.parse(data))),
        send: async (message) => socket.send(JSON.stringify(message)),
        close: async () => socket.close(),
      };
      makeServer().connect(transport);
    });
  },
};

await TRANSPORTS[transportName]();
